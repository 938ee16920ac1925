package dev.lockstep.job.sync;

import dev.lockstep.config.Changes;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.job.ledger.Definition;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.ResumePoint;
import dev.lockstep.job.ledger.TableRecord;
import dev.lockstep.lake.Lake;
import dev.lockstep.model.StopException;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.util.Optional;

/** Whether a table, as the pipeline file has it now, can go on from what is stored. Nothing is written here. */
public final class Fitness {
    private Fitness() {}

    /** Gives the stored table's record, or nothing when the table begins afresh. Refuses what would leave wrong rows. */
    public static Optional<TableRecord> require(Pipeline pipeline, Table table, ResumePoint resume) throws IOException {
        Optional<TableRecord> stored = new Ledger(pipeline.workDir()).table(table.name());
        if (stored.isPresent() && stored.get().loading()) {
            throw new StopException("table " + table.name()
                    + " is half loaded: its bootstrap did not finish. Run it again: lockstep bootstrap PIPELINE");
        }
        if (stored.isEmpty() && resume.holds(table)) {
            throw new StopException("there is state for table " + table.name() + ", but no table at "
                    + pipeline.workDir().table(table.name()) + "." + wayBack(table));
        }
        if (!resume.holds(table)) {
            if (Lake.isEmpty(pipeline, table)) {
                return Optional.empty();
            }
            if (stored.isEmpty() || !resume.newTables().contains(table.name())) {
                throw new StopException("table " + table.name()
                        + " holds rows, but there is no state for it, so rows that are gone would stay."
                        + " Name its savepoint with --from." + wayBack(table));
            }
        }
        Optional<String> conflict = stored.orElseThrow().definition().conflictWith(Definition.of(table));
        if (conflict.isPresent()) {
            throw new UsageException("table " + table.name() + " cannot go on from its saved state: " + conflict.get()
                    + "." + wayBack(table));
        }
        Lake.requireFit(pipeline, table);
        return stored;
    }

    private static String wayBack(Table table) {
        String command = "lockstep bootstrap PIPELINE --table " + table.name();
        return table.bootstrap() != null || !(table.changes() instanceof Changes.OfEvents)
                ? " To load it afresh, run: " + command
                : " To load it afresh, give it a current copy under bootstrap: and run: " + command
                        + "\nIf its events still reach back to its first row, run that with --empty instead.";
    }
}
