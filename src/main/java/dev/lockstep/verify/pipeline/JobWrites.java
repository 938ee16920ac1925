package dev.lockstep.verify.pipeline;

import dev.lockstep.job.Watcher;
import dev.lockstep.model.RowKey;
import dev.lockstep.scan.index.DocumentIds;
import dev.lockstep.scan.table.TableHistory;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.flink.core.fs.Path;

/**
 * The documents that a running job has written since this was created, as the table's commits tell. The job writes whole
 * rows, so a difference in one of them was a row in flight, or is gone. A difference in any other is real.
 */
final class JobWrites implements Closeable {
    /** Half the time for which Elasticsearch remembers a deleted document's version. */
    private static final long FRESH_MILLIS = 30_000;

    private final TableHistory history;
    private final Checkpoints checkpoints;
    private final DiskSet written = new DiskSet();
    private final DiskSet repaired = new DiskSet();
    private final Set<RowKey> contested = new HashSet<>();
    private long knownUntil;

    /** To be created before either side is read. */
    JobWrites(Path table, Checkpoints checkpoints) {
        this.history = new TableHistory(table);
        this.checkpoints = checkpoints;
    }

    /** The watcher of a scan, which also keeps the commits from expiring while the scan lasts. */
    Watcher holding(Watcher watcher) {
        return (rows, fraction) -> {
            history.hold();
            watcher.update(rows, fraction);
        };
    }

    /** The first call, which has to follow the end of both scans, waits for the job's next checkpoint. */
    boolean contains(byte[] id) throws IOException {
        if (knownUntil == 0) {
            catchUp();
        }
        return written.contains(id);
    }

    /** Learns of every write so far. False when no job is running. */
    boolean catchUp() throws IOException {
        return catchUp(System.currentTimeMillis());
    }

    /** Any delete that is not known after this is so recent that its version still turns a repair away. */
    void refresh() throws IOException {
        long now = System.currentTimeMillis();
        if (now - knownUntil > FRESH_MILLIS) {
            catchUp(now - FRESH_MILLIS / 2);
        }
    }

    void markRepaired(byte[] id) throws IOException {
        repaired.add(id);
    }

    /** The keys, since the last call, that the job has written at about the time of their repair. */
    Set<RowKey> takeContested() {
        Set<RowKey> keys = Set.copyOf(contested);
        contested.clear();
        return keys;
    }

    private boolean catchUp(long moment) throws IOException {
        boolean running = checkpoints.awaitAfter(moment);
        knownUntil = moment;
        history.forEachNewKey(key -> {
            byte[] id = DocumentIds.of(key);
            written.add(id);
            if (repaired.contains(id)) {
                contested.add(key);
            }
        });
        return running;
    }

    @Override
    public void close() throws IOException {
        try (written) {
            repaired.close();
        }
    }
}
