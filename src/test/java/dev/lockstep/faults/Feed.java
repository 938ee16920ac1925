package dev.lockstep.faults;

import java.io.IOException;
import java.util.List;

/** A source that the harness fills and Lockstep reads. */
interface Feed {
    enum Kind {
        KAFKA,
        FILES,
        KUDU,
        SNAPSHOTS
    }

    /** The value of {@code changes} in the pipeline file. */
    String changes();

    /** What the top of the pipeline file needs. */
    default String servers() {
        return "";
    }

    void deliver(List<Step> steps) throws IOException;

    /** Delivers so that a replay may meet these steps before earlier ones. */
    default void deliverAhead(List<Step> steps) throws IOException {
        deliver(steps);
    }

    /** Delivers what was held back to be late. */
    default void release() throws IOException {}

    default void remove() throws Exception {}
}
