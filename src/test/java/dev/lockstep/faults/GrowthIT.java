package dev.lockstep.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.job.ledger.OldState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GrowthIT {
    @Test
    void aJobRemovesWhatEarlierOnesLeftAndAddsNothingWhileIdle(@TempDir Path folder) throws Exception {
        try (Run run = new Run(new Plan(1, Feed.Kind.FILES, true, 2, false, List.of()), folder)) {
            Path work = run.disk.work();
            List<Path> leftovers = List.of(
                    work.resolve("dead-letters/t/.1-killed.unfinished"),
                    work.resolve("state/pulse/." + UUID.randomUUID()),
                    work.resolve("state/runs/." + UUID.randomUUID()),
                    work.resolve("state/checkpoints/earlier-job/shared/file"));
            for (Path file : leftovers) {
                createOld(file);
            }
            for (int savepoint = 0; savepoint < 9; savepoint++) {
                createOld(work.resolve("state/savepoints/savepoint-" + savepoint + "/file"));
            }
            try (Job job = run.start()) {
                job.awaitRecovery();
                long before = fewestFiles(run, job);
                assertThat(leftovers).allSatisfy(file -> assertThat(file).doesNotExist());
                assertThat(run.disk.savepoints()).hasSize(OldState.SAVEPOINTS_KEPT);
                assertThat(fewestFiles(run, job)).isLessThanOrEqualTo(before);
            }
        }
    }

    /** A checkpoint's files are there for a moment beside the last one's. */
    private static long fewestFiles(Run run, Job job) throws Exception {
        long fewest = Long.MAX_VALUE;
        for (int checkpoint = 0; checkpoint < 6; checkpoint++) {
            job.awaitCheckpoint();
            fewest = Math.min(fewest, run.disk.fileCount());
        }
        return fewest;
    }

    private static void createOld(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        Files.setLastModifiedTime(
                Files.createFile(file), FileTime.from(Instant.now().minus(Duration.ofDays(2))));
    }
}
