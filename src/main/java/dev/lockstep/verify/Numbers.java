package dev.lockstep.verify;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Numbers of any type in one form: a BigDecimal without trailing zeros, or a Double for NaN and the infinities. */
final class Numbers {
    private static final ColumnType DECIMAL = ColumnType.of(Kind.DECIMAL);

    /** Beyond any double. Arithmetic on an exponent like 1e999999999 would not end. */
    private static final int LARGEST_SCALE = 2000;

    private Numbers() {}

    /** A float or a double counts as the shortest decimal that names it, so 0.1f is 0.1. */
    static Number exact(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros();
        }
        if (value instanceof Long || value instanceof Integer) {
            return BigDecimal.valueOf(((Number) value).longValue()).stripTrailingZeros();
        }
        if (value instanceof Number floating) {
            return Double.isFinite(floating.doubleValue()) ? shortest(floating) : (Number) floating.doubleValue();
        }
        return parse(Values.text(value));
    }

    /** As {@link #exact}, but a longer spelling of a float or a double counts as that number: 0.100000001 is 0.1f. */
    static Number floating(Object value, Kind kind) {
        Number number = exact(value);
        if (!(number instanceof BigDecimal spelled) || value instanceof Float) {
            return number;
        }
        Number nearest = kind == Kind.FLOAT ? (Number) spelled.floatValue() : (Number) spelled.doubleValue();
        if (!Double.isFinite(nearest.doubleValue())) {
            return spelled;
        }
        BigDecimal shortest = shortest(nearest);
        if (shortest.compareTo(spelled) == 0) {
            return spelled;
        }
        BigDecimal stored = new BigDecimal(nearest.doubleValue());
        boolean sameDigits = stored.round(new MathContext(spelled.precision(), RoundingMode.HALF_EVEN))
                        .compareTo(spelled)
                == 0;
        boolean widened = kind == Kind.FLOAT && shortest(nearest.doubleValue()).compareTo(spelled) == 0;
        return sameDigits || widened ? shortest : spelled;
    }

    /** Java 17's own toString sometimes gives more digits than are needed. */
    private static BigDecimal shortest(Number floating) {
        String digits = floating instanceof Float single
                ? NumberOutput.toString(single.floatValue(), true)
                : NumberOutput.toString(floating.doubleValue(), true);
        return new BigDecimal(digits).stripTrailingZeros();
    }

    private static Number parse(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> {
                BigDecimal decimal = (BigDecimal) Values.parse(DECIMAL, text);
                if (Math.abs((long) decimal.scale()) > LARGEST_SCALE) {
                    throw new BadInputException("the number is out of range");
                }
                yield decimal.stripTrailingZeros();
            }
        };
    }
}
