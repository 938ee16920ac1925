package dev.lockstep.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.IntMath;
import dev.lockstep.model.ColumnType.Kind;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.BinaryRowWriter;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.memory.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Builds rows one after another: {@link #start}, one {@code add} per column in the schema's order, {@link #build}. A
 * value that its column cannot hold exactly is a {@link BadInputException}. Not thread-safe.
 */
public final class RowBuilder {
    private final Schema schema;
    private final BinaryRow binary;
    private final BinaryRowWriter writer;
    // Reused, since most of a row's strings lie in one array.
    private final MemorySegment[] textSource = {MemorySegment.wrap(new byte[0])};
    private final BinaryString text = BinaryString.fromAddress(textSource, 0, 0);
    private int next;

    public RowBuilder(Schema schema) {
        this.schema = schema;
        this.binary = new BinaryRow(schema.size());
        this.writer = new BinaryRowWriter(binary, 256);
    }

    /** A row of the values that {@code valueOfColumn} gives. */
    public Row of(IntFunction<@Nullable Object> valueOfColumn) {
        addAll(valueOfColumn);
        return build();
    }

    public void start() {
        writer.reset();
        next = 0;
    }

    public void addNull() {
        writer.setNullAt(next++);
    }

    /** Adds a string given as well-formed UTF-8, without decoding it. */
    @SuppressWarnings("ReferenceEquality") // The view has to wrap this very array.
    public void addUtf8(byte[] bytes, int offset, int length) {
        if (textSource[0].getArray() != bytes) {
            textSource[0] = MemorySegment.wrap(bytes);
        }
        text.pointTo(textSource, offset, length);
        writer.writeString(next++, text);
    }

    /** Adds a bigint without boxing it. */
    public void addLong(long value) {
        writer.writeLong(next++, value);
    }

    /** Adds a value of the Java class that the column's {@link Kind} names. */
    public void add(@Nullable Object value) {
        if (value == null) {
            addNull();
            return;
        }
        int column = next++;
        ColumnType type = schema.type(column);
        switch (type.kind()) {
            case STRING -> writer.writeString(column, BinaryString.fromBytes(((String) value).getBytes(UTF_8)));
            case BOOLEAN -> writer.writeBoolean(column, (Boolean) value);
            case INT -> writer.writeInt(column, (Integer) value);
            case BIGINT -> writer.writeLong(column, (Long) value);
            case FLOAT -> writer.writeFloat(column, (Float) value);
            case DOUBLE -> writer.writeDouble(column, (Double) value);
            case DECIMAL -> writer.writeDecimal(column, decimal(column, (BigDecimal) value), type.precision());
            case DATE -> writer.writeInt(column, epochDay(column, (LocalDate) value));
            case TIME -> {
                requireDigits(column, ((LocalTime) value).toNanoOfDay(), 6);
                writer.writeLong(column, ((LocalTime) value).toNanoOfDay() / 1000);
            }
            case TIMESTAMP -> addTimestamp(column, ((LocalDateTime) value).toInstant(ZoneOffset.UTC));
            case TIMESTAMPTZ -> addTimestamp(column, (Instant) value);
            case BYTES -> writer.writeBinary(column, (byte[]) value);
        }
    }

    /** Ends the row. A digest key is computed here, whatever was added for it. */
    public Row build() {
        Row row = finish();
        if (schema.digestOf().isEmpty()) {
            return row;
        }
        String digest = DigestKey.of(schema, row);
        addAll(column -> schema.isComputed(column) ? digest : row.get(column, schema.type(column)));
        return finish();
    }

    /** A row that holds only the key, as the table needs for a delete. */
    public Row ofKey(RowKey key) {
        List<String> parts = key.parts(schema);
        addAll(column -> {
            int part = schema.key().indexOf(column);
            return part < 0 ? null : Values.parse(schema.type(column), parts.get(part));
        });
        return finish();
    }

    private void addAll(IntFunction<@Nullable Object> valueOfColumn) {
        start();
        for (int column = 0; column < schema.size(); column++) {
            add(valueOfColumn.apply(column));
        }
    }

    private Row finish() {
        writer.complete();
        return new Row(Arrays.copyOf(binary.getSegments()[0].getArray(), binary.getSizeInBytes()), schema.size());
    }

    private Decimal decimal(int column, BigDecimal value) {
        ColumnType type = schema.type(column);
        BigDecimal exact = value.scale() == type.scale() ? value : value.stripTrailingZeros();
        long wholeDigits = exact.signum() == 0 ? 0 : (long) exact.precision() - exact.scale();
        if (exact.scale() > type.scale() || wholeDigits > type.precision() - type.scale()) {
            throw tooWide(column);
        }
        return Decimal.fromBigDecimal(exact, type.precision(), type.scale());
    }

    private int epochDay(int column, LocalDate date) {
        long day = date.toEpochDay();
        if (day != (int) day) {
            throw tooWide(column);
        }
        return (int) day;
    }

    private void addTimestamp(int column, Instant value) {
        int precision = schema.type(column).precision();
        requireDigits(column, value.getNano(), precision);
        // Parquet holds a timestamp in a signed long of microseconds.
        if (Math.abs(value.getEpochSecond()) >= Long.MAX_VALUE / 1_000_000) {
            throw tooWide(column);
        }
        writer.writeTimestamp(
                column, Timestamp.fromEpochMillis(value.toEpochMilli(), value.getNano() % 1_000_000), precision);
    }

    private void requireDigits(int column, long nanos, int digits) {
        if (nanos % IntMath.pow(10, 9 - digits) != 0) {
            throw tooWide(column);
        }
    }

    private BadInputException tooWide(int column) {
        return new BadInputException(
                "column " + schema.name(column) + ": the value has more digits than " + schema.type(column) + " holds");
    }
}
