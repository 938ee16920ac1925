package dev.lockstep.scan.kudu;

import java.io.IOException;

/** Kudu can no longer show a table as it was at a snapshot. */
public final class SnapshotLostException extends IOException {
    private static final long serialVersionUID = 1L;

    private SnapshotLostException(String message) {
        super(message);
    }

    static SnapshotLostException expired(String table) {
        return new SnapshotLostException("the history of Kudu table " + table + " no longer reaches back to the start"
                + " of this scan; its kudu.table.history_max_age_sec has to be longer than a full scan takes");
    }

    static SnapshotLostException dropped(String table) {
        return new SnapshotLostException(
                "Kudu table " + table + ", or a range partition of it, was dropped during the scan");
    }
}
