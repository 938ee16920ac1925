package dev.lockstep.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where and when a change happened.
 *
 * @param time epoch milliseconds at the source, or when the event was recorded if it names no time
 * @param partition the Kafka partition that it came through; 0 for other sources
 */
public record Stamp(@Nullable Position position, long time, int partition) implements Serializable {}
