package dev.lockstep.model;

import com.google.common.math.IntMath;
import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values as text and back. Keys, documents, exports and every text format share these spellings. */
public final class Values {
    /** A longer text is no number or time, and parsing it could take quadratic time. */
    private static final int MAX_SCALAR_LENGTH = 1100;

    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .appendPattern("H:mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    /** The year comes first, so that no spelling is ambiguous. Time and offset are optional. */
    private static final DateTimeFormatter DATE_TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendValue(ChronoField.YEAR, 4, 9, SignStyle.EXCEEDS_PAD)
            .appendPattern("[-M-d][/M/d][.M.d][年M月d日][['T'][ ]")
            .append(TIME)
            .appendPattern("[ ][XXXXX][XXXX][")
            .appendOffset("+HH", "UTC")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    /** What nearly every source writes. The formatter is slow over its optional parts. */
    private static final Pattern USUAL_DATE_TIME =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d:\\d\\d(?:\\.(\\d{1,9}))?)?");

    private Values() {}

    /** The one spelling of a value: every digit of a decimal, ISO 8601 for times, base64 for bytes. */
    public static String text(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof LocalDateTime timestamp) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(timestamp);
        }
        if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : value.toString();
    }

    /** Reads {@link #text} and the other unambiguous spellings. Anything else is a {@link BadInputException}. */
    public static Object parse(ColumnType type, String text) {
        try {
            return switch (type.kind()) {
                case STRING -> text;
                case BYTES -> Base64.getDecoder().decode(text);
                case BOOLEAN -> bool(scalar(text));
                case INT -> Math.toIntExact(whole(scalar(text)));
                case BIGINT -> whole(scalar(text));
                case FLOAT -> (float) floating(scalar(text), Float.parseFloat(text));
                case DOUBLE -> floating(scalar(text), Double.parseDouble(text));
                case DECIMAL -> new BigDecimal(scalar(text));
                case DATE -> date(local(scalar(text)));
                case TIME -> LocalTime.parse(scalar(text), TIME);
                case TIMESTAMP -> local(scalar(text));
                case TIMESTAMPTZ -> instant(scalar(text));
            };
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw new BadInputException("the value is not " + expected(type));
        }
    }

    private static String expected(ColumnType type) {
        return switch (type.kind()) {
            case BYTES -> "base64";
            case BOOLEAN -> "true, false, 1 or 0";
            case INT, BIGINT -> "a whole number in the range of " + type;
            case DATE -> "a date with the year first, such as 2024-02-29";
            case TIME -> "a time of day, such as 23:59:58";
            case TIMESTAMP -> "a timestamp with the year first and no offset, such as 2024-02-29 23:59:58";
            case TIMESTAMPTZ -> "a timestamp with the year first and an offset, such as 2024-02-29T23:59:58Z";
            default -> "a " + type + " with a decimal point and no grouping, such as 1234.5";
        };
    }

    private static String scalar(String text) {
        if (text.length() > MAX_SCALAR_LENGTH) {
            throw new IllegalArgumentException();
        }
        return text.strip();
    }

    private static boolean bool(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private static long whole(String text) {
        Long plain = Longs.tryParse(text);
        return plain != null ? plain : new BigDecimal(text).longValueExact();
    }

    /** Java also reads "1d" and "0x1p3", and turns an overflow into infinity. */
    private static double floating(String text, double parsed) {
        char last = text.charAt(text.length() - 1);
        boolean plain = (Character.isDigit(last) || last == '.') && text.indexOf('x') < 0 && Double.isFinite(parsed);
        if (!plain && !text.endsWith("Infinity") && !text.equals("NaN")) {
            throw new IllegalArgumentException();
        }
        return parsed;
    }

    private static LocalDate date(LocalDateTime timestamp) {
        if (!timestamp.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new IllegalArgumentException();
        }
        return timestamp.toLocalDate();
    }

    private static LocalDateTime local(String text) {
        Matcher usual = USUAL_DATE_TIME.matcher(text);
        if (usual.matches()) {
            LocalDate date = LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10));
            if (usual.start(1) < 0) {
                return date.atStartOfDay();
            }
            int digits = usual.end(2) - usual.start(2);
            int nanos = digits == 0 ? 0 : number(text, usual.start(2), usual.end(2)) * IntMath.pow(10, 9 - digits);
            return date.atTime(number(text, 11, 13), number(text, 14, 16), number(text, 17, 19), nanos);
        }
        TemporalAccessor parsed = DATE_TIME.parse(text);
        if (parsed.query(TemporalQueries.offset()) != null) {
            throw new IllegalArgumentException();
        }
        LocalTime time = parsed.query(TemporalQueries.localTime());
        return LocalDate.from(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time);
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }

    private static Instant instant(String text) {
        return OffsetDateTime.parse(text, DATE_TIME).toInstant();
    }
}
