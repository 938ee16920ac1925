package dev.lockstep.config;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How change events are spelled.
 *
 * @param sourceTable {@code db.table}, to pick one table out of a mixed topic
 * @param decimals what a quoted decimal is in an event without a schema
 * @param placeholder what Debezium sends for an unchanged value that it omits
 */
public record EventSettings(Format format, @Nullable String sourceTable, Decimals decimals, String placeholder)
        implements Serializable {
    public static final String DEFAULT_PLACEHOLDER = "__debezium_unavailable_value";

    public static EventSettings of(Format format) {
        return new EventSettings(format, null, Decimals.DETECT, DEFAULT_PLACEHOLDER);
    }

    public enum Format {
        DEBEZIUM,
        FLAT,
        CANAL,
        MAXWELL
    }

    public enum Decimals {
        /** Whichever of the two it reads as; a dead letter when it reads as both. */
        DETECT,
        BASE64,
        DIGITS
    }
}
