package dev.lockstep.reconcile;

import com.google.common.primitives.Longs;
import dev.lockstep.config.Table;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import java.io.Serializable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.Timestamp;
import org.jspecify.annotations.Nullable;

/** Spells a version column so that it compares as unsigned bytes. State holds these spellings. */
public record VersionColumn(@Nullable Integer column, ColumnType type) implements Serializable {
    /** Added to a decimal's digits, it makes them positive and of one length. */
    private static final BigInteger DECIMAL_OFFSET = BigInteger.valueOf(3).shiftLeft(128);

    public static VersionColumn of(Table table) {
        return new VersionColumn(
                table.version(),
                table.version() == null ? ColumnType.STRING : table.schema().type(table.version()));
    }

    /** Null when the table has no version column, or the row no value in it. */
    public byte @Nullable [] of(@Nullable Row row) {
        if (column == null || row == null || row.isNull(column)) {
            return null;
        }
        BinaryRow values = row.binary();
        return switch (type.kind()) {
            case STRING -> values.getString(column).getSizeInBytes() == 0 ? null : values.getBinary(column);
            case INT, DATE -> ordered(values.getInt(column));
            case BIGINT, TIME -> ordered(values.getLong(column));
            case DECIMAL ->
                values.getDecimal(column, type.precision(), type.scale())
                        .toBigDecimal()
                        .unscaledValue()
                        .add(DECIMAL_OFFSET)
                        .toByteArray();
            case TIMESTAMP, TIMESTAMPTZ -> ordered(values.getTimestamp(column, type.precision()));
            default -> throw new IllegalStateException("a " + type + " is no version");
        };
    }

    /** Postgres fills the NOT NULL columns of a delete with zeros, which are no version. */
    byte @Nullable [] ofDelete(@Nullable Row before) {
        if (column == null || before == null || before.isNull(column)) {
            return null;
        }
        BinaryRow values = before.binary();
        boolean zero = switch (type.kind()) {
            case INT, DATE -> values.getInt(column) == 0;
            case BIGINT, TIME -> values.getLong(column) == 0;
            case DECIMAL ->
                values.getDecimal(column, type.precision(), type.scale())
                                .toBigDecimal()
                                .signum()
                        == 0;
            case TIMESTAMP, TIMESTAMPTZ ->
                values.getTimestamp(column, type.precision()).getMillisecond() == 0;
            default -> false;
        };
        return zero ? null : of(before);
    }

    private static byte[] ordered(long number) {
        return Longs.toByteArray(number ^ Long.MIN_VALUE);
    }

    private static byte[] ordered(Timestamp timestamp) {
        return ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .put(ordered(timestamp.getMillisecond()))
                .putInt(timestamp.getNanoOfMillisecond())
                .array();
    }
}
