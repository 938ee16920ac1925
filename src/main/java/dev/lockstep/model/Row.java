package dev.lockstep.model;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.memory.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * An immutable row in Paimon's binary layout, so that the table takes it as it is. Equal values give equal bytes. A
 * {@code time} is held as a bigint of microseconds, because Paimon's own has only milliseconds.
 */
public final class Row {
    private final byte[] bytes;
    private final BinaryRow binary;

    /** Wraps bytes that a {@link RowBuilder} made. */
    public Row(byte[] bytes, int columns) {
        this.bytes = bytes;
        this.binary = new BinaryRow(columns);
        binary.pointTo(MemorySegment.wrap(bytes), 0, bytes.length);
    }

    public byte[] bytes() {
        return bytes;
    }

    /** The row for code that reads values without boxing them. */
    public BinaryRow binary() {
        return binary;
    }

    public boolean isNull(int column) {
        return binary.isNullAt(column);
    }

    /** The value, as the Java class that {@link ColumnType.Kind} names. */
    public @Nullable Object get(int column, ColumnType type) {
        return isNull(column) ? null : valueOf(binary, column, type);
    }

    /** As {@link #get}, for a value that is not NULL in any of Paimon's rows. */
    public static Object valueOf(InternalRow binary, int column, ColumnType type) {
        return switch (type.kind()) {
            case STRING -> binary.getString(column).toString();
            case BOOLEAN -> binary.getBoolean(column);
            case INT -> binary.getInt(column);
            case BIGINT -> binary.getLong(column);
            case FLOAT -> binary.getFloat(column);
            case DOUBLE -> binary.getDouble(column);
            case DECIMAL ->
                binary.getDecimal(column, type.precision(), type.scale()).toBigDecimal();
            case DATE -> LocalDate.ofEpochDay(binary.getInt(column));
            case TIME -> LocalTime.ofNanoOfDay(binary.getLong(column) * 1000);
            case TIMESTAMP -> binary.getTimestamp(column, type.precision()).toLocalDateTime();
            case TIMESTAMPTZ ->
                binary.getTimestamp(column, type.precision()).toLocalDateTime().toInstant(ZoneOffset.UTC);
            case BYTES -> binary.getBinary(column);
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Row row && Arrays.equals(bytes, row.bytes);
    }

    @Override
    public int hashCode() {
        return binary.hashCode();
    }
}
