package dev.lockstep.job.bootstrap;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.deadletter.DeadLetters;
import dev.lockstep.index.Indexes;
import dev.lockstep.job.IndexMender;
import dev.lockstep.job.ledger.Definition;
import dev.lockstep.job.ledger.IndexShape;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.TableRecord;
import dev.lockstep.lake.Lake;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.StopException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.function.ThrowingRunnable;

/**
 * One table's bootstrap: what is done to its sinks before and after the job.
 *
 * @param overRows whether the table held rows before
 * @param mendsIndex whether the index may differ from the old table, so that the differences do not set it right
 * @param earlierLetters the dead letters that this load supersedes
 */
record Load(
        Pipeline pipeline,
        Table table,
        Copy copy,
        TableRecord stored,
        boolean overRows,
        boolean mendsIndex,
        List<Path> earlierLetters) {
    /** Marks the table as half loaded, and makes the sinks ready. */
    static Load begin(Pipeline pipeline, Table table, Copy copy, boolean sinksAgree) throws IOException {
        Ledger ledger = new Ledger(pipeline.workDir());
        Optional<TableRecord> before = ledger.table(table.name());
        boolean overRows = !Lake.isEmpty(pipeline, table);
        boolean fits = fits(pipeline, table);
        List<Path> letters = DeadLetters.files(pipeline.workDir().deadLetters(table.name()));
        IndexShape shape = IndexShape.of(table);
        boolean indexMatches = shape == null
                || (before.isEmpty() && !overRows)
                || (sinksAgree
                        && fits
                        && before.filter(old -> !old.loading()
                                        && old.index() != null
                                        && old.index().serves(shape))
                                .isPresent()
                        && Indexes.exists(pipeline, table)
                        && !holdDocuments(letters));
        TableRecord loading =
                new TableRecord(UUID.randomUUID().toString(), 0, Definition.of(table), null, true, 0, copy.origin());
        ledger.record(table.name(), loading);
        if (!fits) {
            ledger.clearTable(table.name());
        }
        Lake.prepare(pipeline, table);
        if (shape != null) {
            Indexes.prepare(pipeline, table);
        }
        return new Load(pipeline, table, copy, loading, overRows, !indexMatches, letters);
    }

    void relaxIndex() throws IOException {
        if (table.index() != null && !overRows) {
            Indexes.startLoad(pipeline, table);
        }
    }

    void restoreIndex() throws IOException {
        if (table.index() != null) {
            Indexes.finishLoad(pipeline, table);
        }
    }

    void finish(IndexMender mender) throws Exception {
        // The refresh after a load takes Elasticsearch seconds, for which this need not idle.
        // On two cores the common pool has one thread, which a slow index would hold.
        CompletableFuture<Void> searchable = CompletableFuture.runAsync(
                ThrowingRunnable.unchecked(this::refreshIndex),
                refresh -> new Thread(refresh, "refresh index").start());
        Lake.compactAndPublish(pipeline, table);
        searchable.get();
        if (mendsIndex) {
            mender.mend(pipeline, table);
        }
        DeadLetters.settle(earlierLetters);
        new Ledger(pipeline.workDir())
                .record(table.name(), stored.withIndex(IndexShape.of(table)).loaded());
    }

    private void refreshIndex() throws IOException {
        if (table.index() != null) {
            Indexes.refresh(pipeline, table);
        }
    }

    /** Under another key or a narrower type, the table is built anew. */
    private static boolean fits(Pipeline pipeline, Table table) {
        try {
            Lake.requireFit(pipeline, table);
            return true;
        } catch (StopException misfit) {
            return false;
        }
    }

    private static boolean holdDocuments(List<Path> letters) throws IOException {
        AtomicBoolean found = new AtomicBoolean();
        DeadLetters.forEach(letters, letter -> found.compareAndSet(false, letter.kind() == DeadLetter.Kind.DOCUMENT));
        return found.get();
    }
}
