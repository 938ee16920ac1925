package dev.lockstep.job.ledger;

import dev.lockstep.config.Table;
import dev.lockstep.model.Folders;
import dev.lockstep.model.StopException;
import dev.lockstep.reconcile.StateTables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.jspecify.annotations.Nullable;

/**
 * The state that the next job starts from.
 *
 * @param location of a savepoint or checkpoint; null when there is none
 * @param exactTables the tables whose sinks are known to hold just what this state says
 * @param newTables the tables that an earlier job began empty and never checkpointed
 * @param goesBack whether a job has completed a checkpoint that is newer than this
 */
public record ResumePoint(
        @Nullable String location,
        Set<OperatorID> operators,
        Set<String> exactTables,
        Set<String> newTables,
        boolean goesBack) {
    /** The newest state in the work-dir, or the savepoint that the user has chosen. */
    public static ResumePoint find(Ledger ledger, @Nullable String chosen) throws IOException {
        RunRecord last = ledger.lastRun().orElse(null);
        long lastCheckpoint = ledger.pulse().map(Pulse::checkpoint).orElse(0L);
        String newest = last == null ? null : newestOf(last, lastCheckpoint > 0 && chosen == null);
        String location = chosen == null ? newest : Savepoints.folderOf(chosen);
        Set<String> newTables = last == null || lastCheckpoint > 0 ? Set.of() : last.newTables();
        if (location == null) {
            return new ResumePoint(null, Set.of(), Set.of(), newTables, false);
        }
        CheckpointMetadata metadata = Savepoints.read(new Path(location));
        boolean isNewest = location.equals(newest) && (lastCheckpoint == 0 || !location.equals(startOf(last)));
        boolean endedLastRun =
                last != null && isSavepointOf(last, location) && metadata.getCheckpointId() >= lastCheckpoint;
        return new ResumePoint(
                location,
                metadata.getOperatorStates().stream()
                        .map(OperatorState::getOperatorID)
                        .collect(Collectors.toSet()),
                last != null && location.equals(last.savepoint()) ? last.exactTables() : Set.of(),
                newTables,
                !isNewest && !endedLastRun);
    }

    public boolean holds(Table table) {
        return operators.contains(Savepoints.idOf(table, StateTables.OPERATOR));
    }

    private static @Nullable String startOf(@Nullable RunRecord run) {
        return run == null ? null : run.startedFrom();
    }

    private static @Nullable String newestOf(RunRecord run, boolean mustHaveItsOwn) throws IOException {
        if (run.savepoint() != null) {
            return run.savepoint();
        }
        List<FileStatus> candidates = new ArrayList<>(Folders.list(new Path(run.checkpoints(), run.jobId())));
        candidates.addAll(Folders.list(new Path(run.savepoints())).stream()
                .filter(folder -> isSavepointOf(run, folder.getPath().toString()))
                .toList());
        String newest = null;
        long newestId = -1;
        for (FileStatus candidate : candidates) {
            long id = Savepoints.isComplete(candidate.getPath())
                    ? Savepoints.read(candidate.getPath()).getCheckpointId()
                    : -1;
            if (id > newestId) {
                newestId = id;
                newest = Savepoints.folderOf(candidate.getPath().toString());
            }
        }
        if (newest == null && mustHaveItsOwn) {
            throw new StopException("job " + run.jobId() + " left no checkpoint in " + run.checkpoints()
                    + ". Name its savepoint with --from, or run: lockstep bootstrap PIPELINE");
        }
        return newest != null ? newest : run.startedFrom();
    }

    /** Flink names a savepoint after the first six digits of its job's id. */
    private static boolean isSavepointOf(RunRecord run, String location) {
        return new Path(location)
                .getName()
                .startsWith("savepoint-" + run.jobId().substring(0, 6));
    }
}
