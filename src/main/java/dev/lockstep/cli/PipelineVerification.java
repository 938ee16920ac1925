package dev.lockstep.cli;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.UsageException;
import dev.lockstep.verify.pipeline.Checkpoints;
import dev.lockstep.verify.pipeline.Outcome;
import dev.lockstep.verify.pipeline.PipelineVerifier;
import dev.lockstep.verify.report.TextReport;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;

/** {@code verify PIPELINE}: what it compares and what it prints. */
record PipelineVerification(Pipeline pipeline, PrintWriter err) {
    /** What {@code --json} prints. After a repair, {@code equal} tells how it ended. */
    record Result(boolean equal, List<Outcome> comparisons) {}

    static Checkpoints checkpoints(Pipeline pipeline, PrintWriter err) {
        AtomicBoolean said = new AtomicBoolean();
        return Checkpoints.of(pipeline, () -> {
            if (!said.getAndSet(true)) {
                err.println("A job is running: waiting for its checkpoints, to tell rows in flight from others.");
                err.flush();
            }
        });
    }

    Result run(List<Table> tables, boolean repair) throws Exception {
        PipelineVerifier verifier = new PipelineVerifier(pipeline, checkpoints(pipeline, err));
        List<Outcome> outcomes = new ArrayList<>();
        for (Table table : tables) {
            int before = outcomes.size();
            try (Progress progress = new Progress(err, "Comparing " + table.name() + " with its source")) {
                verifier.compareSource(table, progress).ifPresent(outcomes::add);
            }
            if (table.index() != null) {
                try (Progress progress = new Progress(err, "Comparing " + table.name() + " with its index")) {
                    outcomes.add(
                            repair ? verifier.repairIndex(table, progress) : verifier.compareIndex(table, progress));
                }
            }
            if (outcomes.size() == before) {
                err.println("Table " + table.name() + " has no index, and no source that can be read as a table.");
            }
        }
        if (outcomes.isEmpty()) {
            throw new UsageException("there is nothing to compare with. To compare a table with a copy of its source,"
                    + " run: lockstep verify LEFT RIGHT");
        }
        return new Result(outcomes.stream().allMatch(Outcome::endsEqual), outcomes);
    }

    static void print(Result result, PrintWriter out) {
        for (Outcome outcome : result.comparisons()) {
            TextReport.print(outcome.summary(), out);
            count(out, outcome.inFlight(), "Rows in flight, which the running job has written since: %,d.");
            count(out, outcome.repaired(), "Documents repaired: %,d.");
            count(
                    out,
                    outcome.refused(),
                    "Documents that the index rejects: %,d. See: lockstep dead-letters list PIPELINE");
            out.println();
        }
        out.println(result.equal() ? "All agree." : "There are differences.");
    }

    private static void count(PrintWriter out, long count, String format) {
        if (count > 0) {
            out.println(String.format(Locale.ROOT, format, count));
        }
    }
}
