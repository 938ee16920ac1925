package dev.lockstep.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Row;
import dev.lockstep.model.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the values of two columns are compared as. Where the columns suggest two domains, the earlier one holds. */
enum Domain {
    BOOLEAN,
    FLOAT,
    DOUBLE,
    NUMBER,
    /** Dates and timestamps. One without a zone counts as UTC, and a date as its midnight. */
    MOMENT,
    TIME,
    BYTES,
    TEXT,
    /** Text of which neither side knows the type. Only what plainly spells a number, a time or a truth is one. */
    UNTYPED;

    /** A leading zero, a plus or a bare exponent, as in 007, +86 and 12e4, marks a code. */
    private static final Pattern PLAIN_NUMBER =
            Pattern.compile("-?(?:0|[1-9]\\d*)(?:\\.\\d+(?:[eE][+-]?\\d{1,3})?|[eE][+-]\\d{1,3})?");

    private static final Pattern DATE_START = Pattern.compile("\\d{4}[-/年]\\d{1,2}[-/月]\\d");
    private static final Pattern OFFSET_END = Pattern.compile("(?i):\\d\\d(?:\\.\\d*)? ?(?:Z|UTC|[+-][\\d:]+)\\s*$");
    private static final Set<Domain> OF_STRINGS = EnumSet.of(BYTES, TEXT, UNTYPED);

    static Domain of(Field left, Field right) {
        return Comparators.min(of(left), of(right));
    }

    private static Domain of(Field field) {
        return switch (field.kind()) {
            case STRING -> field.untyped() ? UNTYPED : TEXT;
            case BOOLEAN -> BOOLEAN;
            case INT, BIGINT, DECIMAL -> NUMBER;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case DATE, TIMESTAMP, TIMESTAMPTZ -> MOMENT;
            case TIME -> TIME;
            case BYTES -> BYTES;
        };
    }

    /**
     * The value in a form whose {@code deepEquals} is this domain's equality. What cannot be read stays a String, which
     * equals nothing that can.
     */
    @Nullable
    Object read(Field field, Row row) {
        Object value = field.value(row);
        // A text file has no other way to leave a number or a date out.
        if (value == null || (field.untyped() && value.equals("") && !OF_STRINGS.contains(this))) {
            return null;
        }
        try {
            return convert(value, field);
        } catch (BadInputException unreadable) {
            return Values.text(value);
        }
    }

    private Object convert(Object value, Field field) {
        return switch (this) {
            case BOOLEAN -> value instanceof Boolean ? value : parse(Kind.BOOLEAN, value);
            case FLOAT -> Numbers.floating(value, Kind.FLOAT);
            case DOUBLE -> Numbers.floating(value, Kind.DOUBLE);
            case NUMBER -> Numbers.exact(value);
            case MOMENT -> moment(value);
            case TIME -> value instanceof LocalTime ? value : parse(Kind.TIME, value);
            case BYTES -> bytes(value, field);
            case TEXT -> value;
            case UNTYPED -> plainly((String) value);
        };
    }

    /** Impala stores strings as bare bytes; text files spell bytes in base64. */
    private static Object bytes(Object value, Field field) {
        if (value instanceof String text) {
            return field.untyped() ? parse(Kind.BYTES, text) : text.getBytes(UTF_8);
        }
        return value;
    }

    private static Object plainly(String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Boolean.valueOf(text);
        }
        if (text.isEmpty() || text.charAt(0) > '9') {
            return text;
        }
        if (PLAIN_NUMBER.matcher(text).matches()) {
            return Numbers.exact(text);
        }
        return DATE_START.matcher(text).lookingAt() ? moment(text) : text;
    }

    private static Object moment(Object value) {
        if (value instanceof LocalDate date) {
            return date.atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        if (value instanceof LocalDateTime timestamp) {
            return timestamp.toInstant(ZoneOffset.UTC);
        }
        if (value instanceof Instant) {
            return value;
        }
        boolean zoned = OFFSET_END.matcher(Values.text(value)).find();
        return moment(parse(zoned ? Kind.TIMESTAMPTZ : Kind.TIMESTAMP, value));
    }

    private static Object parse(Kind kind, Object value) {
        return Values.parse(ColumnType.of(kind), Values.text(value));
    }
}
