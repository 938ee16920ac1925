package dev.lockstep.verify;

import dev.lockstep.model.Row;
import dev.lockstep.verify.Summary.Sample;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Spells a {@link Difference} out. */
final class Sampling {
    private static final int LONGEST_VALUE = 120;
    private static final int CONTEXT = 24;

    private final Pairing pairing;

    Sampling(Pairing pairing) {
        this.pairing = pairing;
    }

    Sample of(Difference difference) {
        Map<String, @Nullable String> key = new LinkedHashMap<>();
        Function<ColumnPair, Field> side = difference.left() == null ? ColumnPair::right : ColumnPair::left;
        pairing.key().forEach(pair -> key.put(pair.name(), side.apply(pair).text(difference.eitherRow())));
        Map<String, @Nullable String> left = new LinkedHashMap<>();
        Map<String, @Nullable String> right = new LinkedHashMap<>();
        for (ColumnPair pair : pairing.columns()) {
            String first = text(pair.left(), difference.left());
            String second = text(pair.right(), difference.right());
            left.put(pair.name(), excerpt(first, second));
            right.put(pair.name(), excerpt(second, first));
        }

        return new Sample(
                key,
                difference.leftCount(),
                difference.rightCount(),
                pairing.differing(difference),
                difference.left() == null ? null : left,
                difference.right() == null ? null : right);
    }

    private static @Nullable String text(Field field, @Nullable Row row) {
        return row == null ? null : field.text(row);
    }

    /** The part of a long value around the place where it departs from the other. */
    private static @Nullable String excerpt(@Nullable String value, @Nullable String other) {
        if (value == null || Math.max(value.length(), StringUtils.length(other)) <= LONGEST_VALUE) {
            return value;
        }
        int departure = StringUtils.indexOfDifference(value, other);
        int from = boundary(value, Math.max(0, departure - CONTEXT));
        int to = boundary(value, Math.min(value.length(), from + LONGEST_VALUE));
        return (from > 0 ? "…" : "") + value.substring(from, to) + (to < value.length() ? "…" : "");
    }

    private static int boundary(String value, int at) {
        return at < value.length() && at > 0 && Character.isLowSurrogate(value.charAt(at)) ? at - 1 : at;
    }
}
