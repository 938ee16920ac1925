package dev.lockstep.scan.files;

import dev.lockstep.model.BadInputException;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.JulianFields;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.paimon.shade.org.apache.parquet.column.ColumnReader;
import org.apache.paimon.shade.org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.paimon.shade.org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.paimon.shade.org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.paimon.shade.org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.paimon.shade.org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.paimon.shade.org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.paimon.shade.org.apache.parquet.schema.PrimitiveType;
import org.apache.paimon.shade.org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** What a Parquet type means, and how a value that is not NULL is taken from its column. */
record ParquetField(ColumnType type, BiConsumer<ColumnReader, ValueSink> give) {
    private static final long JULIAN_DAY_OF_EPOCH = LocalDate.EPOCH.getLong(JulianFields.JULIAN_DAY);
    private static final long SECONDS_PER_DAY = 86_400;

    static ParquetField of(PrimitiveType stored) {
        return switch (stored.getPrimitiveTypeName()) {
            case BOOLEAN -> boxed(ColumnType.of(Kind.BOOLEAN), ColumnReader::getBoolean);
            case FLOAT -> boxed(ColumnType.of(Kind.FLOAT), ColumnReader::getFloat);
            case DOUBLE -> boxed(ColumnType.of(Kind.DOUBLE), ColumnReader::getDouble);
            case INT32 -> ofNumber(stored, ColumnReader::getInteger);
            case INT64 -> ofNumber(stored, ColumnReader::getLong);
            case INT96 -> boxed(new ColumnType(Kind.TIMESTAMP, 9, 0), column -> local(int96(column)));
            case BINARY, FIXED_LEN_BYTE_ARRAY -> ofBinary(stored.getLogicalTypeAnnotation());
        };
    }

    /** An INT96 does not say whether it is in UTC, as from Hive and Spark, or a clock's reading, as from Impala. */
    static ParquetField of(PrimitiveType stored, ColumnType wanted) {
        return stored.getPrimitiveTypeName() == PrimitiveTypeName.INT96 && wanted.kind() == Kind.TIMESTAMPTZ
                ? boxed(wanted, ParquetField::int96)
                : of(stored);
    }

    private static ParquetField ofNumber(PrimitiveType stored, ToLongFunction<ColumnReader> number) {
        LogicalTypeAnnotation meaning = stored.getLogicalTypeAnnotation();
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            return boxed(typeOf(decimal), column -> BigDecimal.valueOf(number.applyAsLong(column), decimal.getScale()));
        }
        if (meaning instanceof DateLogicalTypeAnnotation) {
            return boxed(ColumnType.of(Kind.DATE), column -> LocalDate.ofEpochDay(number.applyAsLong(column)));
        }
        if (meaning instanceof TimeLogicalTypeAnnotation time) {
            ChronoUnit unit = ChronoUnit.valueOf(time.getUnit().name());
            return boxed(ColumnType.of(Kind.TIME), column -> timeOfDay(number.applyAsLong(column), unit));
        }
        if (meaning instanceof TimestampLogicalTypeAnnotation timestamp) {
            return ofTimestamp(timestamp);
        }
        boolean wide = stored.getPrimitiveTypeName() == PrimitiveTypeName.INT64;
        if (meaning instanceof IntLogicalTypeAnnotation whole && !whole.isSigned() && whole.getBitWidth() >= 32) {
            return wide
                    ? boxed(Widening.decimal(20, 0), column -> new BigDecimal(Long.toUnsignedString(column.getLong())))
                    : whole(Kind.BIGINT, column -> Integer.toUnsignedLong(column.getInteger()));
        }
        return whole(wide ? Kind.BIGINT : Kind.INT, number);
    }

    private static ParquetField ofTimestamp(TimestampLogicalTypeAnnotation timestamp) {
        ChronoUnit unit = ChronoUnit.valueOf(timestamp.getUnit().name());
        int digits = switch (timestamp.getUnit()) {
            case MILLIS -> 3;
            case MICROS -> 6;
            case NANOS -> 9;
        };
        Function<ColumnReader, Instant> instant = column -> Instant.EPOCH.plus(column.getLong(), unit);
        return timestamp.isAdjustedToUTC()
                ? boxed(new ColumnType(Kind.TIMESTAMPTZ, digits, 0), instant)
                : boxed(new ColumnType(Kind.TIMESTAMP, digits, 0), instant.andThen(ParquetField::local));
    }

    private static ParquetField ofBinary(LogicalTypeAnnotation meaning) {
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            return boxed(
                    typeOf(decimal),
                    column -> new BigDecimal(new BigInteger(column.getBinary().getBytesUnsafe()), decimal.getScale()));
        }
        if (LogicalTypeAnnotation.uuidType().equals(meaning)) {
            return boxed(ColumnType.STRING, column -> {
                ByteBuffer bytes = column.getBinary().toByteBuffer().order(ByteOrder.BIG_ENDIAN);
                return new UUID(bytes.getLong(), bytes.getLong()).toString();
            });
        }
        boolean text = LogicalTypeAnnotation.stringType().equals(meaning)
                || LogicalTypeAnnotation.enumType().equals(meaning)
                || LogicalTypeAnnotation.jsonType().equals(meaning);
        return new ParquetField(ColumnType.of(text ? Kind.STRING : Kind.BYTES), (column, sink) -> {
            ByteBuffer bytes = column.getBinary().toByteBuffer();
            if (bytes.hasArray()) {
                sink.binary(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
            } else {
                sink.binary(column.getBinary().getBytes(), 0, bytes.remaining());
            }
        });
    }

    private static ParquetField boxed(ColumnType type, Function<ColumnReader, ?> value) {
        return new ParquetField(type, (column, sink) -> sink.value(value.apply(column)));
    }

    private static ParquetField whole(Kind kind, ToLongFunction<ColumnReader> number) {
        return new ParquetField(ColumnType.of(kind), (column, sink) -> sink.whole(number.applyAsLong(column)));
    }

    private static ColumnType typeOf(DecimalLogicalTypeAnnotation decimal) {
        return Widening.decimal(decimal.getPrecision() - decimal.getScale(), decimal.getScale());
    }

    private static Instant int96(ColumnReader column) {
        ByteBuffer bytes = column.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        long nanosOfDay = bytes.getLong();
        return Instant.ofEpochSecond((bytes.getInt() - JULIAN_DAY_OF_EPOCH) * SECONDS_PER_DAY, nanosOfDay);
    }

    private static LocalDateTime local(Instant instant) {
        return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
    }

    private static LocalTime timeOfDay(long count, ChronoUnit unit) {
        if (count < 0
                || count
                        >= ChronoUnit.DAYS.getDuration().toNanos()
                                / unit.getDuration().toNanos()) {
            throw new BadInputException("a time is not between 00:00 and 23:59:59");
        }
        return LocalTime.MIDNIGHT.plus(count, unit);
    }
}
