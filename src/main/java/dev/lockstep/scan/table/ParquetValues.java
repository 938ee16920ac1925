package dev.lockstep.scan.table;

import java.nio.ByteBuffer;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.shade.org.apache.parquet.schema.PrimitiveType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;

/** Adds one column's value, which is not NULL, to a page, in the physical type that Paimon gives the column. */
interface ParquetValues {
    long JULIAN_DAY_OF_EPOCH = 2_440_588;
    long MILLIS_PER_DAY = 86_400_000;

    void add(InternalRow row, ParquetPage page);

    static ParquetValues of(DataType type, int column, PrimitiveType physical) {
        return switch (type.getTypeRoot()) {
            case VARCHAR ->
                (row, page) -> {
                    BinaryString text = row.getString(column);
                    page.addBytes(Utf8.array(text), Utf8.offset(text), text.getSizeInBytes());
                };
            case VARBINARY ->
                (row, page) -> {
                    byte[] bytes = row.getBinary(column);
                    page.addBytes(bytes, 0, bytes.length);
                };
            case BOOLEAN -> (row, page) -> page.addBoolean(row.getBoolean(column));
            case TINYINT -> (row, page) -> page.next(Integer.BYTES).putInt(row.getByte(column));
            case INTEGER, DATE -> (row, page) -> page.next(Integer.BYTES).putInt(row.getInt(column));
            case BIGINT -> (row, page) -> page.next(Long.BYTES).putLong(row.getLong(column));
            case FLOAT -> (row, page) -> page.next(Float.BYTES).putFloat(row.getFloat(column));
            case DOUBLE -> (row, page) -> page.next(Double.BYTES).putDouble(row.getDouble(column));
            case DECIMAL -> decimal(DataTypeChecks.getPrecision(type), DataTypeChecks.getScale(type), column, physical);
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                timestamp(DataTypeChecks.getPrecision(type), column);
            default -> throw new IllegalArgumentException("no column has the type " + type);
        };
    }

    private static ParquetValues decimal(int precision, int scale, int column, PrimitiveType physical) {
        return switch (physical.getPrimitiveTypeName()) {
            case INT32 ->
                (row, page) -> page.next(Integer.BYTES)
                        .putInt((int) row.getDecimal(column, precision, scale).toUnscaledLong());
            case INT64 ->
                (row, page) -> page.next(Long.BYTES)
                        .putLong(row.getDecimal(column, precision, scale).toUnscaledLong());
            default ->
                (row, page) -> {
                    byte[] digits = row.getDecimal(column, precision, scale).toUnscaledBytes();
                    ByteBuffer out = page.next(physical.getTypeLength());
                    for (int padding = digits.length; padding < physical.getTypeLength(); padding++) {
                        out.put((byte) (digits[0] < 0 ? -1 : 0));
                    }
                    out.put(digits);
                };
        };
    }

    private static ParquetValues timestamp(int precision, int column) {
        if (precision <= 3) {
            return (row, page) -> page.next(Long.BYTES)
                    .putLong(row.getTimestamp(column, precision).getMillisecond());
        }
        if (precision <= 6) {
            return (row, page) -> page.next(Long.BYTES)
                    .putLong(row.getTimestamp(column, precision).toMicros());
        }
        // INT96, as Hive and Impala write it. A long of nanoseconds would end in 2262.
        return (row, page) -> {
            Timestamp value = row.getTimestamp(column, precision);
            page.next(Long.BYTES + Integer.BYTES)
                    .putLong(Math.floorMod(value.getMillisecond(), MILLIS_PER_DAY) * 1_000_000
                            + value.getNanoOfMillisecond())
                    .putInt((int) (Math.floorDiv(value.getMillisecond(), MILLIS_PER_DAY) + JULIAN_DAY_OF_EPOCH));
        };
    }
}
