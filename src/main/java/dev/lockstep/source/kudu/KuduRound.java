package dev.lockstep.source.kudu;

import dev.lockstep.scan.kudu.KuduSnapshot;
import dev.lockstep.source.scan.Leftovers;
import java.io.Serializable;
import java.util.List;

/**
 * One step in following a Kudu table.
 *
 * @param since the timestamp at which a window starts
 * @param end the snapshot that the sinks equal afterwards
 * @param columns the pipeline's columns at the time
 * @param rewinds how often the job had gone back to an older savepoint by then
 */
record KuduRound(Kind kind, long since, KuduSnapshot end, List<String> columns, int rewinds) implements Serializable {
    enum Kind {
        /** Nothing has been read. It is never a round of its own. */
        NOTHING,
        /** Every row, into empty state. */
        FIRST_SCAN,
        /** A diff scan. */
        WINDOW,
        /** Every row, because a diff scan would miss changes. {@link #LEFTOVERS} always follows. */
        RESCAN,
        /** See {@link Leftovers}. */
        LEFTOVERS
    }
}
