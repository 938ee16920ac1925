package dev.lockstep.format;

import dev.lockstep.config.EventSettings.Decimals;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** Reads plain JSON objects as rows. Fields match in any letter case, and a missing one is NULL. Not thread-safe. */
public final class JsonRows {
    private final Cells cells;
    private final CellRows rows;
    private final List<Encoding> encodings;

    /** For data files, where a number in a date or time column has no agreed meaning and is refused. */
    public JsonRows(Schema schema) {
        this(schema, schema.names(), type -> Encoding.TEXT);
    }

    /** For objects whose field names, given in the schema's order, differ from the columns'. */
    public JsonRows(Schema schema, List<String> fields) {
        this(schema, fields, type -> Encoding.ofDeclared(type, Decimals.DIGITS));
    }

    private JsonRows(Schema schema, List<String> fields, Function<ColumnType, Encoding> encoding) {
        this.cells = new Cells(new FieldNames(fields));
        this.rows = new CellRows(schema);
        this.encodings = schema.columns().stream()
                .map(column -> encoding.apply(column.type()))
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
