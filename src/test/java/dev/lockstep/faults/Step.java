package dev.lockstep.faults;

import org.jspecify.annotations.Nullable;

/**
 * One entry of the source's log.
 *
 * @param id null for a truncate
 * @param value null for a delete
 */
record Step(long position, @Nullable String id, @Nullable String value) {}
