package dev.lockstep.job.ledger;

import dev.lockstep.config.WorkDir;
import dev.lockstep.deadletter.DeadLetterWriter;
import dev.lockstep.model.Folders;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;

/** Where a work-dir keeps Flink's state, and what of it is no longer needed. Folders elsewhere are left alone. */
public final class OldState {
    public static final int SAVEPOINTS_KEPT = 5;

    /** A repair beside the job writes dead letters too, and finishes their file only at its end. */
    private static final Duration LONGEST_COMMAND = Duration.ofDays(1);

    private OldState() {}

    public static Path checkpoints(WorkDir workDir) {
        return new Path(workDir.state(), "checkpoints");
    }

    public static Path savepoints(WorkDir workDir) {
        return new Path(workDir.state(), "savepoints");
    }

    /** Marks of the first attempts of jobs. */
    public static Path attempts(WorkDir workDir) {
        return new Path(workDir.state(), "attempts");
    }

    /** To be called once the job has completed a checkpoint: that needs nothing of what the job restored. */
    public static void clean(WorkDir workDir, String jobId, Instant checkpointBegan) throws IOException {
        for (FileStatus letters : Folders.list(workDir.deadLetters())) {
            if (letters.isDir()) {
                DeadLetterWriter.removeUnfinished(letters.getPath(), checkpointBegan.minus(LONGEST_COMMAND));
            }
        }
        for (Path byJob : List.of(checkpoints(workDir), attempts(workDir))) {
            delete(Folders.list(byJob).stream()
                    .filter(folder -> !folder.getPath().getName().equals(jobId))
                    .toList());
        }
        // An object store's folders have no time of their own.
        Map<FileStatus, Long> written = new HashMap<>();
        for (FileStatus savepoint : Folders.list(savepoints(workDir))) {
            written.put(
                    savepoint,
                    Folders.list(savepoint.getPath()).stream()
                            .mapToLong(FileStatus::getModificationTime)
                            .max()
                            .orElse(savepoint.getModificationTime()));
        }
        delete(written.entrySet().stream()
                .sorted(Map.Entry.<FileStatus, Long>comparingByValue().reversed())
                .skip(SAVEPOINTS_KEPT)
                .map(Map.Entry::getKey)
                .toList());
    }

    private static void delete(List<FileStatus> folders) throws IOException {
        for (FileStatus folder : folders) {
            folder.getPath().getFileSystem().delete(folder.getPath(), true);
        }
    }
}
