package dev.lockstep.scan.table;

import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.function.ThrowingConsumer;
import org.apache.paimon.KeyValue;
import org.apache.paimon.Snapshot;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.reader.RecordReaderIterator;
import org.apache.paimon.table.source.ScanMode;
import org.apache.paimon.types.RowType;

/** Follows a table's commits from the moment of its creation. */
public final class TableHistory {
    private final StoredTable table;
    private final ReadLease lease;
    private long seen;

    public TableHistory(Path folder) {
        table = StoredTable.open(folder);
        seen = newest();
        lease = new ReadLease(seen, System.currentTimeMillis());
    }

    /** To be called every few minutes at least, so that no commit expires unread. */
    public void hold() {
        lease.renewIfDue(table);
    }

    /** Gives the keys that were written or deleted since the last call, some of them more than once. */
    public void forEachNewKey(ThrowingConsumer<RowKey, IOException> action) throws IOException {
        for (long newest = newest(); seen < newest; seen++) {
            Snapshot commit = table.store().snapshotManager().snapshot(seen + 1);
            if (commit.commitKind() == Snapshot.CommitKind.APPEND) {
                for (ManifestEntry file : table.store()
                        .newScan()
                        .withSnapshot(commit)
                        .withKind(ScanMode.DELTA)
                        .plan()
                        .files(FileKind.ADD)) {
                    forEachKey(file, action);
                }
            }
        }
    }

    private void forEachKey(ManifestEntry file, ThrowingConsumer<RowKey, IOException> action) throws IOException {
        Schema key = table.schema().keyOnly();
        PaimonRows rows = new PaimonRows(key.columns(), key);
        RecordReaderIterator<KeyValue> records = table.merge(file.bucket(), List.of(file.file()), RowType.of());
        try {
            while (records.hasNext()) {
                action.accept(RowKey.of(key, rows.convert(records.next().key())));
            }
        } finally {
            IOUtils.closeQuietly(records);
        }
    }

    private long newest() {
        return Objects.requireNonNullElse(table.store().snapshotManager().latestSnapshotId(), 0L);
    }
}
