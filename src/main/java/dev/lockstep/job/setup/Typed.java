package dev.lockstep.job.setup;

import dev.lockstep.model.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * A column's type in a draft.
 *
 * @param doubt what else it may be; null when the source declares it
 */
public record Typed(ColumnType type, @Nullable String doubt) {
    static Typed known(String type) {
        return new Typed(ColumnType.parse(type).orElseThrow(), null);
    }

    static Typed guessed(String type, String doubt) {
        return new Typed(ColumnType.parse(type).orElseThrow(), doubt);
    }

    /** A decimal that is too wide keeps its digits as a string. */
    static Typed decimal(int precision, int scale) {
        return ColumnType.parse("decimal(" + precision + "," + scale + ")")
                .map(type -> new Typed(type, null))
                .orElseGet(() -> known("string"));
    }
}
