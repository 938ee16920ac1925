package dev.lockstep.model;

import org.jspecify.annotations.Nullable;

/**
 * A decided change, which both sinks apply as it is.
 *
 * @param row the key's new row, or null when the key is gone
 * @param time the change's {@link Stamp#time}
 */
public record Write(RowKey key, @Nullable Row row, long time) {}
