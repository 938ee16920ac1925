package dev.lockstep.scan.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Adds values to a row in one column's type, exactly or not at all. */
final class Converter implements ValueSink {
    private static final int SAFE_DIGITS = 18;

    private final Column column;
    private final Kind kind;
    private final Class<?> valueClass;
    private final RowBuilder row;

    Converter(Column column, RowBuilder row) {
        this.column = column;
        this.kind = column.type().kind();
        this.valueClass = classOf(kind);
        this.row = row;
    }

    @Override
    public void value(@Nullable Object value) {
        row.add(value == null || value.getClass() == valueClass ? value : convert(value));
    }

    @Override
    public void whole(long value) {
        if (kind == Kind.BIGINT) {
            row.addLong(value);
        } else if (kind == Kind.INT && value == (int) value) {
            row.add((int) value);
        } else {
            value(value);
        }
    }

    @Override
    public void binary(byte[] bytes, int offset, int length) {
        if (kind == Kind.BYTES) {
            row.add(Arrays.copyOfRange(bytes, offset, offset + length));
        } else {
            text(bytes, offset, length);
        }
    }

    @Override
    public void text(byte[] bytes, int offset, int length) {
        if (!Utf8.isWellFormed(bytes, offset, length)) {
            throw refusal("the text is not UTF-8. Save the file as UTF-8, or give the column the type bytes");
        }
        if (kind == Kind.STRING) {
            row.addUtf8(bytes, offset, length);
        } else if ((kind != Kind.BIGINT && kind != Kind.INT) || !addDigits(bytes, offset, length)) {
            String text = new String(bytes, offset, length, UTF_8);
            row.add(text.isBlank() && kind != Kind.BYTES ? null : parse(text));
        }
    }

    /** The short way for most whole numbers; false if this is not one of them. */
    private boolean addDigits(byte[] bytes, int offset, int length) {
        if (length == 0 || length > SAFE_DIGITS) {
            return false;
        }
        long value = 0;
        for (int at = offset; at < offset + length; at++) {
            if (bytes[at] < '0' || bytes[at] > '9') {
                return false;
            }
            value = value * 10 + (bytes[at] - '0');
        }
        whole(value);
        return true;
    }

    private Object convert(Object value) {
        if (value instanceof Instant instant && kind == Kind.TIMESTAMP) {
            return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        }
        if (kind == Kind.BYTES) {
            throw refusal("the value is not bytes");
        }
        Object converted = parse(Values.text(value));
        boolean floating = kind == Kind.FLOAT || kind == Kind.DOUBLE;
        if (floating && value instanceof Number number && !isSame(number, (Number) converted)) {
            throw refusal("the value has more digits than " + column.type() + " holds");
        }
        return converted;
    }

    /** The same either as it is spelled or as it is stored. */
    private static boolean isSame(Number number, Number floating) {
        if (!Double.isFinite(floating.doubleValue())) {
            return true;
        }
        BigDecimal spelled = new BigDecimal(number.toString());
        BigDecimal stored = number instanceof Double binary ? new BigDecimal(binary.doubleValue()) : spelled;
        return spelled.compareTo(new BigDecimal(floating.toString())) == 0
                || stored.compareTo(new BigDecimal(floating.doubleValue())) == 0;
    }

    private Object parse(String text) {
        try {
            return Values.parse(column.type(), text);
        } catch (BadInputException e) {
            throw refusal(e.reason());
        }
    }

    private BadInputException refusal(String reason) {
        return new BadInputException("column " + column.name() + ": " + reason);
    }

    private static Class<?> classOf(ColumnType.Kind kind) {
        return switch (kind) {
            case STRING -> String.class;
            case BOOLEAN -> Boolean.class;
            case INT -> Integer.class;
            case BIGINT -> Long.class;
            case FLOAT -> Float.class;
            case DOUBLE -> Double.class;
            case DECIMAL -> BigDecimal.class;
            case DATE -> LocalDate.class;
            case TIME -> LocalTime.class;
            case TIMESTAMP -> LocalDateTime.class;
            case TIMESTAMPTZ -> Instant.class;
            case BYTES -> byte[].class;
        };
    }
}
