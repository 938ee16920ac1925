package dev.lockstep.job.setup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Types from sampled values, none of which is NULL. */
final class GuessedTypes {
    /** A number with a leading zero or a plus sign is a code, and would not come back as it was. */
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,37})(\\.\\d{1,37})?");

    private static final Pattern SHORT_BASE64 = Pattern.compile("(?=.*[^a-z])([A-Za-z0-9+/=]{4}){1,6}");
    private static final long FIRST_LIKELY_MILLIS =
            Instant.parse("2000-01-01T00:00:00Z").toEpochMilli();
    private static final long LAST_LIKELY_MILLIS =
            Instant.parse("2060-01-01T00:00:00Z").toEpochMilli();
    private static final Typed ALWAYS_NULL = Typed.guessed("string", "every sampled value is NULL");

    private GuessedTypes() {}

    /** For a field of a text file, which may spell any type. */
    static Typed ofText(List<String> values) {
        if (values.isEmpty()) {
            return ALWAYS_NULL;
        }
        if (values.stream().allMatch(NUMBER.asMatchPredicate())) {
            return ofNumbers(values.stream().map(BigDecimal::new).toList());
        }
        if (values.stream().allMatch(value -> value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false"))) {
            return Typed.guessed("boolean", "or string");
        }
        return ofTimes(values).orElse(Typed.known("string"));
    }

    /** For JSON values. Kafka Connect spells dates and times as counts, and decimals in base64. */
    static Typed ofJson(List<JsonNode> values, boolean connect) {
        if (values.isEmpty()) {
            return ALWAYS_NULL;
        }
        if (values.stream().allMatch(JsonNode::isBoolean)) {
            return Typed.known("boolean");
        }
        if (values.stream().allMatch(JsonNode::isNumber)) {
            return connect
                    ? ofConnectNumbers(values)
                    : ofNumbers(values.stream().map(JsonNode::decimalValue).toList());
        }
        if (connect && values.stream().allMatch(value -> value.has("scale") && value.has("value"))) {
            return Typed.guessed("decimal(38,10)", "the events give no precision");
        }
        List<String> texts = values.stream().map(JsonNode::asText).toList();
        if (connect && texts.stream().allMatch(SHORT_BASE64.asMatchPredicate())) {
            return Typed.guessed("string", "if this is a decimal in base64, write its decimal(p,s); or bytes");
        }
        if (texts.stream().allMatch(NUMBER.asMatchPredicate())) {
            return Typed.guessed("string", "or bigint, or decimal(p,s)");
        }
        return ofTimes(texts).orElse(Typed.known("string"));
    }

    private static Typed ofConnectNumbers(List<JsonNode> values) {
        if (!values.stream().allMatch(JsonNode::isIntegralNumber)) {
            return Typed.guessed("double", "or float, or decimal(p,s)");
        }
        if (!values.stream().allMatch(JsonNode::canConvertToLong)) {
            return ofNumbers(values.stream().map(JsonNode::decimalValue).toList());
        }
        if (areAllBetween(values, 0, 1)) {
            return Typed.guessed("bigint", "or boolean");
        }
        if (areAllBetween(values, FIRST_LIKELY_MILLIS, LAST_LIKELY_MILLIS)) {
            return Typed.guessed("timestamp(3)", "the numbers look like milliseconds; or bigint");
        }
        if (areAllBetween(values, FIRST_LIKELY_MILLIS * 1000, LAST_LIKELY_MILLIS * 1000)) {
            return Typed.guessed("timestamp(6)", "the numbers look like microseconds; or bigint");
        }
        return Typed.guessed("bigint", "or date, time or timestamp(p), which come as numbers too");
    }

    private static boolean areAllBetween(List<JsonNode> values, long least, long most) {
        return values.stream().allMatch(value -> value.asLong() >= least && value.asLong() <= most);
    }

    private static Typed ofNumbers(List<BigDecimal> numbers) {
        int scale = numbers.stream().mapToInt(BigDecimal::scale).reduce(0, Math::max);
        int whole = numbers.stream()
                .mapToInt(number -> number.precision() - number.scale())
                .reduce(0, Math::max);
        if (scale == 0
                && numbers.stream()
                        .allMatch(number -> whole <= 19 && number.toBigInteger().bitLength() < Long.SIZE)) {
            return Typed.guessed("bigint", "every sampled value is a whole number");
        }
        return (long) whole + scale > ColumnType.MAX_DECIMAL_PRECISION
                ? Typed.guessed("string", "no decimal holds these numbers; or double")
                : Typed.guessed(
                        "decimal(38," + scale + ")", "no sampled value has more digits after the point; or double");
    }

    private static Optional<Typed> ofTimes(List<String> values) {
        boolean clock = values.stream().anyMatch(value -> value.contains(":"));
        return (clock ? Stream.of("timestamp(6)", "timestamptz(6)") : Stream.of("date"))
                .map(type -> Typed.guessed(type, "or string"))
                .filter(guess -> values.stream().allMatch(value -> reads(guess.type(), value)))
                .findFirst();
    }

    private static boolean reads(ColumnType type, String text) {
        try {
            Values.parse(type, text);
            return true;
        } catch (BadInputException e) {
            return false;
        }
    }
}
