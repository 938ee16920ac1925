package dev.lockstep.job.bootstrap;

import static java.util.Objects.requireNonNull;

import dev.lockstep.config.Bootstrap;
import dev.lockstep.config.Changes;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.filter.Filter;
import dev.lockstep.job.ledger.TableRecord.Origin;
import dev.lockstep.model.Stamp;
import dev.lockstep.model.UsageException;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.scan.files.FileScan;
import dev.lockstep.scan.kudu.KuduScan;
import dev.lockstep.scan.kudu.KuduSnapshot;
import dev.lockstep.scan.table.StoredTable;
import dev.lockstep.source.events.TopicInfo;
import dev.lockstep.source.kudu.KuduChanges;
import dev.lockstep.source.snapshots.DayFolder;
import dev.lockstep.source.snapshots.SnapshotChanges;
import java.io.IOException;
import java.util.List;
import org.apache.paimon.io.DataFileMeta;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a bootstrap loads, and where the stream of changes takes over.
 *
 * @param stamp of every row; without a position, any event is newer
 */
record Copy(List<ScanSplit> splits, Stamp stamp, Origin origin) {
    private static final Stamp BEFORE_ANY_EVENT = new Stamp(null, 0, 0);

    static boolean existsFor(Table table) {
        return table.bootstrap() != null || !(table.changes() instanceof Changes.OfEvents);
    }

    static Copy empty(Pipeline pipeline, Table table) throws InterruptedException {
        return new Copy(List.of(), BEFORE_ANY_EVENT, new Origin(topic(pipeline, table), null, null));
    }

    static Copy of(Pipeline pipeline, Table table) throws IOException, InterruptedException {
        // The topic's ends are taken before the rows, so that no change falls between the two.
        Origin events = new Origin(topic(pipeline, table), null, null);
        if (table.changes() instanceof Changes.Kudu) {
            KuduChanges.check(pipeline, table);
        }
        if (table.bootstrap() instanceof Bootstrap.Files files) {
            // With versions, the newest row of a key decides, and it may lie in a partition that the filter rules out.
            Filter pruning = table.version() == null ? table.filter() : Filter.ALL;
            return new Copy(new FileScan(files.location()).splits(table.schema(), pruning), BEFORE_ANY_EVENT, events);
        }
        if (table.bootstrap() instanceof Bootstrap.Kudu kudu) {
            return ofKudu(pipeline, table, kudu.table(), events);
        }
        if (table.changes() instanceof Changes.Kudu kudu) {
            return ofKudu(pipeline, table, kudu.table(), events);
        }
        if (table.changes() instanceof Changes.Snapshots snapshots) {
            return ofNewestDay(pipeline, table, snapshots);
        }
        throw new UsageException("table " + table.name() + " has nothing to load: add bootstrap: to it."
                + " If its events reach back to its first row, --empty starts it over from them");
    }

    private static Copy ofNewestDay(Pipeline pipeline, Table table, Changes.Snapshots snapshots) throws IOException {
        DayFolder newest = DayFolder.newest(snapshots.folder())
                .orElseThrow(() -> new UsageException("table " + table.name()
                        + " has nothing to load: no dt= folder in " + snapshots.folder() + " holds _SUCCESS"));
        long compactedRows = StoredTable.find(pipeline.workDir().table(table.name())).stream()
                .flatMap(stored -> stored.latest().all())
                .filter(file -> file.level() > 0)
                .mapToLong(DataFileMeta::rowCount)
                .sum();
        SnapshotChanges.check(table, newest, compactedRows);
        return new Copy(
                newest.scan().splits(table.schema(), table.filter()),
                SnapshotChanges.stamp(pipeline, newest.day()),
                new Origin(null, null, newest.day().toString()));
    }

    private static Copy ofKudu(Pipeline pipeline, Table table, String name, Origin events) throws IOException {
        KuduScan scan = new KuduScan(requireNonNull(pipeline.kudu()), name);
        KuduSnapshot snapshot = scan.snapshot();
        List<ScanSplit> splits = scan.at(snapshot).splits(table.schema());
        return table.changes().equals(new Changes.Kudu(name))
                ? new Copy(splits, snapshot.stamp(), new Origin(null, snapshot, null))
                : new Copy(splits, BEFORE_ANY_EVENT, events);
    }

    private static @Nullable TopicInfo topic(Pipeline pipeline, Table table) throws InterruptedException {
        return table.changes() instanceof Changes.Topic topic
                ? TopicInfo.of(requireNonNull(pipeline.kafka()), topic.name())
                : null;
    }
}
