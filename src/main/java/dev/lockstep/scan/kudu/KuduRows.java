package dev.lockstep.scan.kudu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.StringJoiner;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Type;
import org.apache.kudu.client.RowResult;
import org.jspecify.annotations.Nullable;

/** Turns Kudu's rows into Lockstep's. The projection has the wanted columns in order, without a computed one. */
final class KuduRows {
    private final Schema wanted;
    private final RowBuilder builder;
    private final Cell[] cells;
    private final boolean[] inKey;

    /** Adds one value that is not NULL. */
    private interface Cell {
        void add(RowResult row, int index);
    }

    KuduRows(Schema wanted, org.apache.kudu.Schema projection) {
        this.wanted = wanted;
        this.builder = new RowBuilder(wanted);
        this.cells = new Cell[wanted.size()];
        this.inKey = new boolean[wanted.size()];
        int index = 0;
        for (int column = 0; column < wanted.size(); column++) {
            if (!wanted.isComputed(column)) {
                cells[column] = cell(projection.getColumnByIndex(index++), column);
                inKey[column] = wanted.keySources().contains(column);
            }
        }
    }

    static ColumnType typeOf(ColumnSchema column) {
        return switch (column.getType()) {
            case INT8, INT16, INT32 -> ColumnType.of(Kind.INT);
            case INT64 -> ColumnType.of(Kind.BIGINT);
            case STRING, VARCHAR -> ColumnType.STRING;
            case BINARY -> ColumnType.of(Kind.BYTES);
            case BOOL -> ColumnType.of(Kind.BOOLEAN);
            case FLOAT -> ColumnType.of(Kind.FLOAT);
            case DOUBLE -> ColumnType.of(Kind.DOUBLE);
            case DATE -> ColumnType.of(Kind.DATE);
            case UNIXTIME_MICROS -> new ColumnType(Kind.TIMESTAMPTZ, 6, 0);
            case DECIMAL ->
                new ColumnType(
                        Kind.DECIMAL,
                        column.getTypeAttributes().getPrecision(),
                        column.getTypeAttributes().getScale());
        };
    }

    /** Of a deleted row, only the key is read: Kudu leaves its other columns undefined. */
    Row convert(RowResult row) {
        return convert(row, isDeleted(row));
    }

    /** The key of a row that cannot be converted, unless the key is what cannot. */
    byte @Nullable [] keyOf(RowResult row) {
        try {
            return RowKey.of(wanted, convert(row, true)).bytes();
        } catch (BadInputException e) {
            return null;
        }
    }

    private Row convert(RowResult row, boolean keyOnly) {
        builder.start();
        int index = 0;
        for (int column = 0; column < cells.length; column++) {
            if (cells[column] == null) {
                builder.addNull();
                continue;
            }
            if ((keyOnly && !inKey[column]) || row.isNull(index)) {
                builder.addNull();
            } else {
                cells[column].add(row, index);
            }
            index++;
        }
        return builder.build();
    }

    static boolean isDeleted(RowResult row) {
        return row.hasIsDeleted() && row.isDeleted();
    }

    /** The row's key for a dead letter, also when the row cannot be converted. */
    String describeKey(RowResult row) {
        StringJoiner key = new StringJoiner(", ");
        for (int column : wanted.keySources()) {
            int index = !wanted.digestOf().isEmpty() && column > wanted.key().get(0) ? column - 1 : column;
            key.add(wanted.name(column) + "=" + (row.isNull(index) ? "NULL" : Values.text(value(row, index))));
        }
        return key.toString();
    }

    private Cell cell(ColumnSchema source, int column) {
        Kind from = typeOf(source).kind();
        ColumnType to = wanted.type(column);
        boolean isBytes = from == Kind.STRING || from == Kind.BYTES;
        if (isBytes && to.kind() == Kind.STRING) {
            return (row, index) -> addText(row.getBinaryCopy(index), column);
        }
        if (isBytes && to.kind() == Kind.BYTES) {
            return (row, index) -> builder.add(row.getBinaryCopy(index));
        }
        if (source.getType() == Type.INT64 && to.kind() == Kind.BIGINT) {
            return (row, index) -> builder.addLong(row.getLong(index));
        }
        if (from == to.kind()) {
            return (row, index) -> builder.add(value(row, index));
        }
        if (from == Kind.TIMESTAMPTZ && to.kind() == Kind.TIMESTAMP) {
            // Impala stores its timestamps, which have no zone, as if they were in UTC.
            return (row, index) -> builder.add(LocalDateTime.ofInstant((Instant) value(row, index), ZoneOffset.UTC));
        }
        return (row, index) -> builder.add(reread(value(row, index), column));
    }

    /** Kudu does not check that a string is UTF-8. */
    private void addText(byte[] text, int column) {
        if (!Utf8.isWellFormed(text)) {
            throw new BadInputException(
                    "column " + wanted.name(column) + ": the value is not UTF-8; declare it as bytes");
        }
        builder.addUtf8(text, 0, text.length);
    }

    private Object reread(Object value, int column) {
        try {
            return Values.parse(wanted.type(column), Values.text(value));
        } catch (BadInputException e) {
            throw new BadInputException("column " + wanted.name(column) + ": " + e.getMessage());
        }
    }

    private static Object value(RowResult row, int index) {
        return switch (row.getColumnType(index)) {
            case INT8 -> Integer.valueOf(row.getByte(index));
            case INT16 -> Integer.valueOf(row.getShort(index));
            case STRING, VARCHAR -> new String(row.getBinaryCopy(index), UTF_8);
            case DATE -> LocalDate.ofEpochDay(row.getInt(index));
            case UNIXTIME_MICROS -> Instant.EPOCH.plus(row.getLong(index), ChronoUnit.MICROS);
            case BINARY -> row.getBinaryCopy(index);
            case INT32, INT64, BOOL, FLOAT, DOUBLE, DECIMAL -> row.getObject(index);
        };
    }
}
