package dev.lockstep.index;

import dev.lockstep.model.RowKey;
import dev.lockstep.model.Write;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/**
 * The writes that wait for the next bulk, merged by key, and the moment at which they are due.
 *
 * <p>A write waits for a quarter of the age that it has on arrival. A fresh change thus leaves at once, while a job
 * that is behind sends few, large bulks with more writes merged away, which is what lets it catch up.
 */
final class Waiting {
    static final long MIN_WAIT_MILLIS = 10;
    static final long MAX_WAIT_MILLIS = 5000;

    /** With the input quiet for this long, there is nothing to wait for. */
    static final long QUIET_MILLIS = 250;

    /** The objects around a row's bytes. */
    private static final int OVERHEAD_BYTES = 180;

    private final Map<RowKey, Edit> edits = new HashMap<>();
    private long bytes;
    private long deadline = Long.MAX_VALUE;
    private long lastArrival;
    private long oldestTime = Long.MAX_VALUE;

    void add(Write write, long now) {
        Edit edit = Edit.of(write);
        Edit earlier = edits.put(write.key(), edit);
        if (earlier != null) {
            edit = earlier.then(edit);
            edits.put(write.key(), edit);
            bytes -= size(earlier);
        }
        bytes += size(edit);
        lastArrival = now;
        oldestTime = Math.min(oldestTime, write.time());
        long wait = Math.abs(now - write.time()) / 4;
        deadline = Math.min(deadline, now + Math.max(MIN_WAIT_MILLIS, Math.min(MAX_WAIT_MILLIS, wait)));
    }

    long dueAt() {
        return isEmpty() ? Long.MAX_VALUE : Math.min(deadline, lastArrival + QUIET_MILLIS);
    }

    boolean isEmpty() {
        return edits.isEmpty();
    }

    long bytes() {
        return bytes;
    }

    long oldestTime() {
        return oldestTime;
    }

    Collection<Edit> edits() {
        return edits.values();
    }

    private static long size(Edit edit) {
        return OVERHEAD_BYTES + edit.key().bytes().length + (edit.row() == null ? 0L : edit.row().length);
    }
}
