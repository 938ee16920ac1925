package dev.lockstep.lake;

import com.google.common.collect.Comparators;
import dev.lockstep.scan.table.ReadLease;
import dev.lockstep.scan.table.StoredTable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.concurrent.ExecutionException;
import org.apache.paimon.Snapshot;
import org.apache.paimon.consumer.ConsumerManager;
import org.apache.paimon.operation.LocalOrphanFilesClean;
import org.apache.paimon.table.ExpireSnapshotsImpl;
import org.apache.paimon.utils.SnapshotManager;

/** Removes the table's files that nothing needs any more. */
final class Cleaning {
    /** Allows for clocks that differ between machines. */
    static final Duration ORPHAN_MARGIN = Duration.ofHours(1);

    private static final Duration MIN_RETENTION = Duration.ofMinutes(5);
    private static final Duration MAX_RETENTION = Duration.ofMinutes(30);

    private Cleaning() {}

    /** For how long replaced files stay without a lease. Each compaction in that time leaves a copy of the table. */
    static Duration retention(Duration compactEvery) {
        return Comparators.max(MIN_RETENTION, Comparators.min(compactEvery, MAX_RETENTION));
    }

    /** Paimon counts a snapshot's age from its creation. A reader may pin it until it is replaced, so count from then. */
    static void expireSnapshots(StoredTable table, Duration compactEvery, Instant now) {
        SnapshotManager snapshots = table.store().snapshotManager();
        Instant limit = now.minus(retention(compactEvery));
        Long earliest = snapshots.earliestSnapshotId();
        Snapshot newestAtLimit = snapshots.earlierOrEqualTimeMills(limit.toEpochMilli());
        ConsumerManager leases = table.paimon().consumerManager();
        // Paimon reads the files' times in the default zone.
        leases.expire(LocalDateTime.ofInstant(now.minus(ReadLease.TERM), ZoneId.systemDefault()));
        if (earliest == null || newestAtLimit == null) {
            return;
        }
        long firstKept = Math.min(newestAtLimit.id(), leases.minNextSnapshot().orElse(Long.MAX_VALUE));
        if (firstKept > earliest) {
            new ExpireSnapshotsImpl(
                            snapshots,
                            table.store().changelogManager(),
                            table.store().newSnapshotDeletion(),
                            table.store().newTagManager())
                    .expireUntil(earliest, firstKept);
        }
    }

    /** Removes what earlier runs wrote and never committed. This run's files may wait for a checkpoint for any time. */
    static void removeOrphans(StoredTable table, Instant runStarted) throws IOException {
        long limit = runStarted.minus(ORPHAN_MARGIN).toEpochMilli();
        if (table.paimon().schemaManager().earliestCreationTime() >= limit) {
            return;
        }
        try {
            new LocalOrphanFilesClean(table.paimon(), limit).clean();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        } catch (ExecutionException e) {
            throw new IOException("cannot remove the unused files of " + table.folder(), e);
        }
    }
}
