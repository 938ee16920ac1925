package dev.lockstep.lake;

import dev.lockstep.config.WorkDir;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.Metric;
import dev.lockstep.model.Tally;
import dev.lockstep.scan.table.StoredTable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.Either;
import org.apache.paimon.table.sink.CommitMessage;
import org.jspecify.annotations.Nullable;

/**
 * The table's only committer. It commits before it acknowledges a checkpoint, so it needs no state: the table is never
 * behind a completed checkpoint, and what a failure leaves uncommitted is written again by the replay.
 */
final class TableCommitter extends AbstractStreamOperator<Void>
        implements OneInputStreamOperator<Either<byte[], String>, Void>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    private final WorkDir workDir;
    private final String name;
    private final @Nullable Duration compactEvery;
    private transient StoredTable table;
    private transient Receipts receipts;
    private transient List<CommitMessage> pending;
    private transient @Nullable Maintenance maintenance;

    /** Without {@code compactEvery}, as in a batch job, there is no maintenance. */
    TableCommitter(WorkDir workDir, String name, @Nullable Duration compactEvery) {
        this.workDir = workDir;
        this.name = name;
        this.compactEvery = compactEvery;
    }

    @Override
    @Initializer
    public void open() throws IOException {
        table = StoredTable.open(workDir.table(name));
        pending = new ArrayList<>();
        receipts = new Receipts(table.folder());
        if (compactEvery != null) {
            // No checkpoint begins before every task has opened.
            receipts.clear();
            maintenance = new Maintenance(
                    table,
                    new PlainSnapshot(table, workDir.parquet(name)),
                    compactEvery,
                    new Tally(getRuntimeContext(), name, Metric.SNAPSHOT_AGE)::set,
                    failure -> getContainingTask().getEnvironment().failExternally(failure));
            maintenance.start();
        }
    }

    @Override
    public void processElement(StreamRecord<Either<byte[], String>> record) throws IOException, InterruptedException {
        Either<byte[], String> files = record.getValue();
        pending.addAll(Commits.deserialize(files.isLeft() ? files.left() : receipts.take(files.right())));
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) {
        commit();
    }

    @Override
    public void endInput() {
        commit();
    }

    @Override
    public void close() throws Exception {
        if (maintenance != null) {
            maintenance.close();
        }
        super.close();
    }

    private void commit() {
        if (pending.isEmpty()) {
            return;
        }
        Commits.commit(table, pending);
        pending.clear();
        if (maintenance != null) {
            maintenance.tableChanged();
        }
    }
}
