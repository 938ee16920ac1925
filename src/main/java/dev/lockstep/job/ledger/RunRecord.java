package dev.lockstep.job.ledger;

import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The last job on a work-dir. Checkpoint numbers start again after a bootstrap, so only this says what is newest.
 *
 * @param restAddress of the embedded Flink or the cluster, where known
 * @param checkpoints the folder that holds a folder of checkpoints for each job
 * @param startedFrom the savepoint or checkpoint that the job restored
 * @param newTables the tables that began empty, without state
 * @param savepoint where Lockstep left the state when the job ended
 * @param exactTables the tables whose sinks hold just what {@code savepoint} says, so that they need no replay
 */
public record RunRecord(
        String jobId,
        boolean embedded,
        @Nullable String restAddress,
        String checkpoints,
        String savepoints,
        @Nullable String startedFrom,
        Set<String> newTables,
        @Nullable String savepoint,
        Set<String> exactTables) {
    RunRecord withLocations(UnaryOperator<String> respell) {
        return new RunRecord(
                jobId,
                embedded,
                restAddress,
                respell.apply(checkpoints),
                respell.apply(savepoints),
                startedFrom == null ? null : respell.apply(startedFrom),
                newTables,
                savepoint == null ? null : respell.apply(savepoint),
                exactTables);
    }

    public RunRecord endedAt(String location, Set<String> exact) {
        return new RunRecord(jobId, embedded, null, checkpoints, savepoints, startedFrom, newTables, location, exact);
    }
}
