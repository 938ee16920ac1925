package dev.lockstep.faults;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;

/** Polls on the calling thread, so that a kill follows its trigger at once. */
final class Wait {
    private static final Duration LIMIT = Duration.ofMinutes(4);

    private Wait() {}

    static void until(String what, Callable<Boolean> condition) throws Exception {
        poll(what, condition, 200);
    }

    /** For a cheap condition that holds only briefly. */
    static void closely(String what, Callable<Boolean> condition) throws Exception {
        poll(what, condition, 3);
    }

    private static void poll(String what, Callable<Boolean> condition, long pauseMillis) throws Exception {
        Instant deadline = Instant.now().plus(LIMIT);
        while (!condition.call()) {
            if (Instant.now().isAfter(deadline)) {
                throw new AssertionError("waited in vain for " + what);
            }
            Thread.sleep(pauseMillis);
        }
    }
}
