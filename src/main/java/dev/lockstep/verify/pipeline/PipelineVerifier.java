package dev.lockstep.verify.pipeline;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.index.Indexes;
import dev.lockstep.index.Target;
import dev.lockstep.job.Watcher;
import dev.lockstep.job.ledger.IndexShape;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.TableRecord;
import java.util.Optional;

/** Compares a pipeline's tables with their sources and their indexes, whether or not the job is running. */
public record PipelineVerifier(Pipeline pipeline, Checkpoints checkpoints) {
    /** Nothing where the source cannot be scanned. */
    public Optional<Outcome> compareSource(Table table, Watcher watcher) throws Exception {
        Soundness.toRead(pipeline, table);
        Optional<Source> source = Source.of(pipeline, table);
        return source.isEmpty()
                ? Optional.empty()
                : Optional.of(SourceCheck.run(
                        pipeline.workDir().table(table.name()), table, source.get(), checkpoints, watcher));
    }

    public Outcome compareIndex(Table table, Watcher watcher) throws Exception {
        Soundness.toRead(pipeline, table);
        return check(table, watcher).compare();
    }

    /** Creates the index if it is gone. */
    public Outcome repairIndex(Table table, Watcher watcher) throws Exception {
        TableRecord stored = Soundness.toWrite(pipeline, table);
        Ledger ledger = new Ledger(pipeline.workDir());
        boolean fills = !Indexes.exists(pipeline, table);
        if (fills) {
            // If this is killed, the next run must not take the index for complete.
            ledger.record(table.name(), stored.withIndex(null));
        }
        Indexes.prepare(pipeline, table);
        Outcome outcome = check(table, watcher).repair();
        if (fills && ledger.table(table.name()).equals(Optional.of(stored.withIndex(null)))) {
            ledger.record(table.name(), stored.withIndex(IndexShape.of(table)));
        }
        return outcome;
    }

    private IndexComparison check(Table table, Watcher watcher) {
        return new IndexComparison(pipeline, table, Target.of(pipeline, table), checkpoints, watcher);
    }
}
