package dev.lockstep.index;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.atomic.AtomicLong;

/** How a writer versions its documents. */
public enum Versioning {
    /**
     * By the wall clock, which keeps rising when the job goes back to older state. The job is its keys' only rightful
     * writer: a higher version in its way is someone else's, and the write is made again above it.
     */
    JOB,
    /** By each edit's own version. A higher one in the way is the job's newer write, and stays. */
    REPAIR;

    private static final AtomicLong LAST = new AtomicLong();

    /** Microseconds, never the same twice, even if the clock is set back. */
    public static long now() {
        long clock = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        return LAST.updateAndGet(last -> Math.max(clock, last + 1));
    }

    long next() {
        return this == JOB ? now() : 0;
    }
}
