package dev.lockstep.cli;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.index.Target;
import dev.lockstep.job.IndexMender;
import dev.lockstep.verify.pipeline.Checkpoints;
import dev.lockstep.verify.pipeline.IndexComparison;
import java.io.PrintWriter;

/** Fills an index from its table before a job relies on it. */
record Mending(PrintWriter err) implements IndexMender {
    @Override
    public void mend(Pipeline pipeline, Table table) throws Exception {
        Target target = Target.of(pipeline, table);
        err.println("Filling index " + target.name() + " from table " + table.name() + ".");
        err.flush();
        try (Progress progress = new Progress(err, "Filling " + target.name())) {
            long refused = new IndexComparison(pipeline, table, target, Checkpoints.NONE, progress)
                    .repair()
                    .refused();
            if (refused > 0) {
                err.println(
                        "Documents that the index rejects: " + refused + ". See: lockstep dead-letters list PIPELINE");
            }
        }
    }
}
