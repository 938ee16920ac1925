package dev.lockstep.format;

import dev.lockstep.config.EventSettings.Decimals;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import java.io.IOException;
import java.util.List;

/** Reads plain JSON objects as rows. Fields match in any letter case, and a missing one is NULL. Not thread-safe. */
public final class JsonRows {
    private final Cells cells;
    private final CellRows rows;
    private final List<Encoding> encodings;

    public JsonRows(Schema schema) {
        this(schema, schema.names());
    }

    /** For objects whose field names, given in the schema's order, differ from the columns'. */
    public JsonRows(Schema schema, List<String> fields) {
        this.cells = new Cells(new FieldNames(fields));
        this.rows = new CellRows(schema);
        this.encodings = schema.columns().stream()
                .map(column -> Encoding.ofDeclared(column.type(), Decimals.DIGITS))
                .toList();
    }

    public Row read(byte[] json) {
        return read(json, 0, json.length);
    }

    /** The row in the bytes between the two offsets. Anything else is a {@link BadInputException}. */
    public Row read(byte[] bytes, int from, int to) {
        if (to - from > Lines.MAX_BYTES) {
            throw new BadInputException("the row is longer than " + (Lines.MAX_BYTES >> 20) + " MiB");
        }
        try (Json json = new Json(bytes, from, to)) {
            cells.read(json, "the row");
            json.requireEnd();
            if (!cells.isPresent()) {
                throw new BadInputException("the row is not a JSON object");
            }
            return rows.all(cells, encodings);
        } catch (IOException e) {
            throw Json.explain(e);
        }
    }
}
