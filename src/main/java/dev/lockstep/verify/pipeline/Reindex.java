package dev.lockstep.verify.pipeline;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.index.Succession;
import dev.lockstep.index.Target;
import dev.lockstep.job.Watcher;
import dev.lockstep.model.StopException;
import java.util.Optional;

/**
 * Builds a table's index anew and swaps it in. From its next checkpoint on, a running job writes to both indexes, so it
 * never pauses, and the old index stays right whenever this is killed.
 */
public final class Reindex {
    private Reindex() {}

    /** @param kept the old index, if it is still there */
    public record Result(String index, long rows, Optional<String> kept) {}

    public static Result run(
            Pipeline pipeline, Table table, Checkpoints checkpoints, Watcher building, Watcher checking)
            throws Exception {
        Soundness.toWrite(pipeline, table);
        Target old = Target.of(pipeline, table);
        try (Succession succession = new Succession(old)) {
            Target successor = succession.begin();
            checkpoints.awaitNext();
            DocumentJoin.run(
                    "lockstep reindex " + table.name(),
                    pipeline.workDir().table(table.name()),
                    new Found.Packer(old, true),
                    succession.worthReading(),
                    new Copier(successor, pipeline.workDir().deadLetters(table.name())),
                    building,
                    pair -> {});
            // A delete that came before its row was copied found nothing to flag. Once in the table, it is repaired.
            checkpoints.awaitNext();
            Outcome check = new IndexComparison(pipeline, table, successor, checkpoints, checking).repair();
            if (!check.endsEqual()) {
                throw refusal(successor);
            }
            return new Result(successor.name(), check.summary().leftRows(), succession.swap());
        }
    }

    static StopException refusal(Target successor) {
        return new StopException("the mapping of the new index " + successor.name() + " rejects a document, so the old"
                + " index stays. `lockstep dead-letters list PIPELINE` shows the reason");
    }
}
