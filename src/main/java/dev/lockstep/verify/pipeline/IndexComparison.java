package dev.lockstep.verify.pipeline;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.index.Index;
import dev.lockstep.index.Target;
import dev.lockstep.job.Watcher;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.Collector;
import org.apache.flink.util.function.FunctionUtils;
import org.jspecify.annotations.Nullable;

/** Compares a table with an index, and mends the index if asked to. One instance does it once. */
public final class IndexComparison {
    private static final String ROWS = "rows";
    private static final String DOCUMENTS = "documents";

    private final Pipeline pipeline;
    private final Table table;
    private final Path folder;
    private final Target target;
    private final Checkpoints checkpoints;
    private final Watcher watcher;
    private long inFlight;
    private long documentsInFlight;

    public IndexComparison(Pipeline pipeline, Table table, Target target, Checkpoints checkpoints, Watcher watcher) {
        this.pipeline = pipeline;
        this.table = table;
        this.folder = pipeline.workDir().table(table.name());
        this.target = target;
        this.checkpoints = checkpoints;
        this.watcher = watcher;
    }

    Outcome compare() throws Exception {
        try (JobWrites job = new JobWrites(folder, checkpoints)) {
            return run(job, null);
        }
    }

    /** The index has to be prepared. */
    public Outcome repair() throws Exception {
        try (JobWrites job = new JobWrites(folder, checkpoints);
                Repair repair = new Repair(pipeline, table, target, checkpoints, job)) {
            Outcome outcome = run(job, repair);
            refresh();
            return outcome;
        }
    }

    private Outcome run(JobWrites job, @Nullable Repair repair) throws Exception {
        refresh();
        PairReport report = new PairReport(folder, target);
        JobExecutionResult result = DocumentJoin.run(
                "lockstep verify " + table.name(),
                folder,
                new Found.Packer(target, false),
                List.of(),
                new Disagreements(),
                job.holding(watcher),
                FunctionUtils.uncheckedConsumer(pair -> {
                    if (job.contains(pair.address())) {
                        inFlight++;
                        documentsInFlight += (pair.document() == null ? 0 : 1) - (pair.row() == null ? 0 : 1);
                    } else if (report.add(pair) && repair != null) {
                        repair.add(pair);
                    }
                }));
        if (repair != null) {
            repair.finish();
        }
        return new Outcome(
                table.name(),
                report.summary(
                        result.<Long>getAccumulatorResult(ROWS),
                        result.<Long>getAccumulatorResult(DOCUMENTS) - documentsInFlight),
                inFlight,
                repair == null ? 0 : repair.repaired(),
                repair == null ? 0 : repair.refused());
    }

    private void refresh() throws IOException {
        try (Index index = new Index(target)) {
            index.existing();
            index.refresh();
        }
    }

    private static final class Disagreements extends DocumentJoin.Step {
        private static final long serialVersionUID = 1L;

        private long rows;
        private long documents;

        @Override
        void take(Pair pair, Collector<Pair> out) {
            rows += pair.row() == null ? 0 : 1;
            documents += pair.document() == null ? 0 : 1;
            if (!pair.agrees()) {
                out.collect(pair);
            }
        }

        @Override
        public void finish() {
            getRuntimeContext().addAccumulator(ROWS, new LongCounter(rows));
            getRuntimeContext().addAccumulator(DOCUMENTS, new LongCounter(documents));
        }
    }
}
