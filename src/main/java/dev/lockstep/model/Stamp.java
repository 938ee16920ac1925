package dev.lockstep.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where and when a change happened.
 *
 * @param time epoch milliseconds at the source, or when the event was recorded if it names no time
 * @param partition the Kafka partition that it came through; 0 for other sources
 * @param offset of its record, or its line's number
 */
public record Stamp(@Nullable Position position, long time, int partition, long offset) implements Serializable {
    /** For a row of a scan. */
    public Stamp(@Nullable Position position, long time, int partition) {
        this(position, time, partition, 0);
    }
}
