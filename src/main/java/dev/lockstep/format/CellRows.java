package dev.lockstep.format;

import dev.lockstep.model.BadInputException;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.List;

/** Converts {@link Cells} into rows. */
final class CellRows {
    private final Schema schema;
    private final RowBuilder builder;
    private final BitSet supplied = new BitSet();

    CellRows(Schema schema) {
        this.schema = schema;
        this.builder = new RowBuilder(schema);
        for (int column = 0; column < schema.size(); column++) {
            supplied.set(column, !schema.isComputed(column));
        }
    }

    /** The columns that a source supplies. */
    BitSet supplied() {
        return (BitSet) supplied.clone();
    }

    Row all(Cells cells, List<Encoding> encodings) throws IOException {
        return some(cells, encodings, supplied);
    }

    /** A row in which the other columns are NULL. */
    Row some(Cells cells, List<Encoding> encodings, BitSet columns) throws IOException {
        builder.start();
        for (int column = 0; column < schema.size(); column++) {
            if (cells.isNull(column) || !columns.get(column)) {
                builder.addNull();
            } else {
                add(cells, column, encodings.get(column));
            }
        }
        return builder.build();
    }

    private void add(Cells cells, int column, Encoding encoding) throws IOException {
        ColumnType type = schema.type(column);
        Object value;
        try {
            if (type.kind() == Kind.STRING && encoding.form() == Encoding.Form.TEXT) {
                cells.addText(column, builder);
                return;
            }
            Object decoded = encoding.decode(cells, column);
            value = decoded == null ? Values.parse(type, cells.text(column)) : convert(decoded, type);
        } catch (BadInputException e) {
            throw new BadInputException("column " + schema.name(column) + ": " + e.getMessage());
        }
        builder.add(value);
    }

    private static Object convert(Object value, ColumnType type) {
        boolean fits = switch (type.kind()) {
            case DECIMAL -> value instanceof BigDecimal;
            case DATE -> value instanceof LocalDate;
            case TIMESTAMP -> value instanceof LocalDateTime;
            case TIMESTAMPTZ -> value instanceof Instant;
            default -> false;
        };
        return fits ? value : Values.parse(type, Values.text(value));
    }
}
