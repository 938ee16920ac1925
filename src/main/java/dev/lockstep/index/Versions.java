package dev.lockstep.index;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/**
 * How a writer versions its documents. A version is the wall clock in microseconds, which keeps rising when a job
 * goes back to older state.
 *
 * @param overrides whether a write that meets a higher version is made again above it
 */
public record Versions(LongSupplier next, boolean overrides) {
    /** The job is its keys' only rightful writer: whatever is in its way is older, or someone else's. */
    public static final Versions JOB = new Versions(Versions::now, true);

    private static final AtomicLong LAST = new AtomicLong();

    /** For rows that were right at that moment. What the job has written since stays. */
    public static Versions asOf(long moment) {
        return new Versions(() -> moment, false);
    }

    /** Never the same twice, even if the clock is set back. */
    public static long now() {
        long clock = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        return LAST.updateAndGet(last -> Math.max(clock, last + 1));
    }
}
