package dev.lockstep.scan.table;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.shade.org.apache.parquet.column.ColumnDescriptor;
import org.apache.paimon.shade.org.apache.parquet.column.ColumnWriter;
import org.apache.paimon.shade.org.apache.parquet.io.api.Binary;
import org.apache.paimon.shade.org.apache.parquet.schema.PrimitiveType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeChecks;

/** Writes one column of flat rows, in the physical type that Paimon gives it. The value is not NULL. */
interface ParquetValues {
    long JULIAN_DAY_OF_EPOCH = 2_440_588;
    long MILLIS_PER_DAY = 86_400_000;

    void write(InternalRow row, ColumnWriter out);

    static ParquetValues of(DataType type, int column, ColumnDescriptor descriptor) {
        int level = descriptor.getMaxDefinitionLevel();
        return switch (type.getTypeRoot()) {
            case VARCHAR ->
                (row, out) -> {
                    BinaryString text = row.getString(column);
                    out.write(
                            Binary.fromReusedByteArray(Utf8.array(text), Utf8.offset(text), text.getSizeInBytes()),
                            0,
                            level);
                };
            case VARBINARY -> (row, out) -> out.write(Binary.fromReusedByteArray(row.getBinary(column)), 0, level);
            case BOOLEAN -> (row, out) -> out.write(row.getBoolean(column), 0, level);
            case TINYINT -> (row, out) -> out.write((int) row.getByte(column), 0, level);
            case INTEGER, DATE -> (row, out) -> out.write(row.getInt(column), 0, level);
            case BIGINT -> (row, out) -> out.write(row.getLong(column), 0, level);
            case FLOAT -> (row, out) -> out.write(row.getFloat(column), 0, level);
            case DOUBLE -> (row, out) -> out.write(row.getDouble(column), 0, level);
            case DECIMAL -> decimal(type, column, descriptor);
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                timestamp(DataTypeChecks.getPrecision(type), column, level);
            default -> throw new IllegalArgumentException("no column has the type " + type);
        };
    }

    private static ParquetValues decimal(DataType type, int column, ColumnDescriptor descriptor) {
        int level = descriptor.getMaxDefinitionLevel();
        int precision = DataTypeChecks.getPrecision(type);
        int scale = DataTypeChecks.getScale(type);
        PrimitiveType physical = descriptor.getPrimitiveType();
        return switch (physical.getPrimitiveTypeName()) {
            case INT32 ->
                (row, out) ->
                        out.write((int) row.getDecimal(column, precision, scale).toUnscaledLong(), 0, level);
            case INT64 ->
                (row, out) -> out.write(row.getDecimal(column, precision, scale).toUnscaledLong(), 0, level);
            default ->
                (row, out) -> {
                    byte[] digits = row.getDecimal(column, precision, scale).toUnscaledBytes();
                    byte[] padded = new byte[physical.getTypeLength()];
                    Arrays.fill(padded, (byte) (digits[0] < 0 ? -1 : 0));
                    System.arraycopy(digits, 0, padded, padded.length - digits.length, digits.length);
                    out.write(Binary.fromConstantByteArray(padded), 0, level);
                };
        };
    }

    private static ParquetValues timestamp(int precision, int column, int level) {
        if (precision <= 3) {
            return (row, out) -> out.write(row.getTimestamp(column, precision).getMillisecond(), 0, level);
        }
        if (precision <= 6) {
            return (row, out) -> out.write(row.getTimestamp(column, precision).toMicros(), 0, level);
        }
        // INT96, as Hive and Impala write it. A long of nanoseconds would end in 2262.
        return (row, out) -> {
            Timestamp value = row.getTimestamp(column, precision);
            ByteBuffer bytes = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
            bytes.putLong(
                    Math.floorMod(value.getMillisecond(), MILLIS_PER_DAY) * 1_000_000 + value.getNanoOfMillisecond());
            bytes.putInt((int) (Math.floorDiv(value.getMillisecond(), MILLIS_PER_DAY) + JULIAN_DAY_OF_EPOCH));
            out.write(Binary.fromConstantByteArray(bytes.array()), 0, level);
        };
    }
}
