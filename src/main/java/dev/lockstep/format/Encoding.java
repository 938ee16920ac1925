package dev.lockstep.format;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.config.EventSettings.Decimals;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a source spells one column in JSON, beyond the plain text that {@link Values} reads.
 *
 * @param unit what a number counts, for the forms of time
 * @param scale of a decimal given as unscaled bytes
 */
record Encoding(Form form, ChronoUnit unit, int scale) {
    static final Encoding TEXT = new Encoding(Form.TEXT, ChronoUnit.FOREVER, 0);
    static final Encoding LATIN_1 = new Encoding(Form.LATIN_1, ChronoUnit.FOREVER, 0);

    private static final ColumnType BIGINT = ColumnType.of(ColumnType.Kind.BIGINT);
    private static final ColumnType BYTES = ColumnType.of(ColumnType.Kind.BYTES);
    private static final Pattern DIGITS = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final int MAX_UNSCALED_BYTES = 128;
    private static final int MAX_SCALE = 1000;

    enum Form {
        TEXT,
        /** Bytes, one to a character. */
        LATIN_1,
        DATE,
        TIME,
        TIMESTAMP,
        INSTANT,
        UNSCALED,
        UNSCALED_OR_DIGITS
    }

    /** For events without a schema. */
    static Encoding ofDeclared(ColumnType type, Decimals decimals) {
        ChronoUnit unit = type.precision() <= 3
                ? ChronoUnit.MILLIS
                : type.precision() <= 6 ? ChronoUnit.MICROS : ChronoUnit.NANOS;
        return switch (type.kind()) {
            case DATE -> counting(Form.DATE, ChronoUnit.DAYS);
            case TIME -> counting(Form.TIME, type.precision() == 3 ? ChronoUnit.MILLIS : ChronoUnit.MICROS);
            case TIMESTAMP -> counting(Form.TIMESTAMP, unit);
            case TIMESTAMPTZ -> counting(Form.INSTANT, unit);
            case DECIMAL ->
                switch (decimals) {
                    case DIGITS -> TEXT;
                    case BASE64 -> unscaled(Form.UNSCALED, type.scale());
                    case DETECT -> unscaled(Form.UNSCALED_OR_DIGITS, type.scale());
                };
            default -> TEXT;
        };
    }

    /** For a field of a Connect schema. A plain number says nothing of its unit, so the declared type decides. */
    static Encoding ofConnect(JsonNode field, ColumnType declared) {
        String name = field.path("name").asText();
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "Date" -> counting(Form.DATE, ChronoUnit.DAYS);
            case "Time" -> counting(Form.TIME, ChronoUnit.MILLIS);
            case "MicroTime" -> counting(Form.TIME, ChronoUnit.MICROS);
            case "NanoTime" -> counting(Form.TIME, ChronoUnit.NANOS);
            case "Timestamp" -> sinceEpoch(ChronoUnit.MILLIS, declared);
            case "MicroTimestamp" -> sinceEpoch(ChronoUnit.MICROS, declared);
            case "NanoTimestamp" -> sinceEpoch(ChronoUnit.NANOS, declared);
            case "Decimal", "VariableScaleDecimal" ->
                unscaled(Form.UNSCALED, field.path("parameters").path("scale").asInt());
            default -> ofDeclared(declared, Decimals.DIGITS);
        };
    }

    /** The value that this encoding spells, or null when the cell is plain text. */
    @Nullable
    Object decode(Cells cells, int column) throws IOException {
        JsonToken token = cells.token(column);
        return switch (form) {
            case TEXT -> null;
            case LATIN_1 -> latin1(cells.text(column));
            case DATE, TIME, TIMESTAMP, INSTANT ->
                token == JsonToken.VALUE_NUMBER_INT ? temporal((Long) Values.parse(BIGINT, cells.text(column))) : null;
            case UNSCALED, UNSCALED_OR_DIGITS ->
                switch (token) {
                    case START_OBJECT -> variableScale(cells, column);
                    case VALUE_STRING -> quotedDecimal(cells.text(column));
                    default -> null;
                };
        };
    }

    private static Encoding counting(Form form, ChronoUnit unit) {
        return new Encoding(form, unit, 0);
    }

    private static Encoding sinceEpoch(ChronoUnit unit, ColumnType declared) {
        return counting(declared.kind() == ColumnType.Kind.TIMESTAMPTZ ? Form.INSTANT : Form.TIMESTAMP, unit);
    }

    private static Encoding unscaled(Form form, int scale) {
        return new Encoding(form, ChronoUnit.FOREVER, scale);
    }

    private static byte[] latin1(String text) {
        if (!StandardCharsets.ISO_8859_1.newEncoder().canEncode(text)) {
            throw new BadInputException("the value is text, not bytes");
        }
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }

    private Object temporal(long count) {
        try {
            return switch (form) {
                case DATE -> LocalDate.ofEpochDay(count);
                case TIME ->
                    LocalTime.ofNanoOfDay(
                            Math.multiplyExact(count, unit.getDuration().toNanos()));
                case TIMESTAMP -> LocalDateTime.ofInstant(Instant.EPOCH.plus(count, unit), ZoneOffset.UTC);
                default -> Instant.EPOCH.plus(count, unit);
            };
        } catch (DateTimeException | ArithmeticException e) {
            throw new BadInputException("the number is out of range as a count of " + unit);
        }
    }

    private @Nullable BigDecimal quotedDecimal(String text) {
        if (form == Form.UNSCALED || !DIGITS.matcher(text).matches()) {
            return fromUnscaled(text, scale);
        }
        if (text.length() % 4 == 0 && text.indexOf('.') < 0 && text.indexOf('-') < 0) {
            throw new BadInputException(
                    "the value reads both as base64 and as digits; set changes.decimals to base64 or digits");
        }
        return null;
    }

    private static BigDecimal variableScale(Cells cells, int column) throws IOException {
        long scale = Long.MAX_VALUE;
        String value = null;
        try (Json json = cells.open(column)) {
            for (String name = json.nextField(); name != null; name = json.nextField()) {
                switch (name) {
                    case "scale" -> scale = json.number(Long.MAX_VALUE);
                    case "value" -> value = json.text();
                    default -> json.skip();
                }
            }
        }
        return fromUnscaled(value == null ? "" : value, scale);
    }

    private static BigDecimal fromUnscaled(String base64, long scale) {
        byte[] unscaled = base64.length() % 4 == 0 ? (byte[]) Values.parse(BYTES, base64) : new byte[0];
        if (unscaled.length == 0 || unscaled.length > MAX_UNSCALED_BYTES || scale > MAX_SCALE || scale < -MAX_SCALE) {
            throw new BadInputException("the value is not a decimal");
        }
        return new BigDecimal(new BigInteger(unscaled), (int) scale);
    }
}
