package dev.lockstep.job.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lockstep.config.Pipeline;
import dev.lockstep.demo.ServerProcess;
import dev.lockstep.job.Engine;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.ResumePoint;
import dev.lockstep.job.sync.SyncJob;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Project;
import java.io.Closeable;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatusIT {
    @TempDir
    Path folder;

    @Test
    void followsAJobFromBeforeItsStartToAfterItsStop() throws Exception {
        Project project = new Project(folder)
                .write("checkpoint-every: 200ms", "items: {key: [id], columns: {id: int}, changes: {files: events}}");
        project.append("events/1.jsonl", "{\"op\":\"c\",\"after\":{\"id\":1}}", "broken");
        assertThat(Cli.run("status", project.file()).expect(0).out()).contains("never run", "none yet");

        Pipeline pipeline = project.pipeline();
        Ledger ledger = new Ledger(pipeline.workDir());
        String jobId = Engine.jobId();
        try (Closeable claim = ledger.claim(jobId);
                SyncJob job = SyncJob.start(pipeline, jobId, ResumePoint.find(ledger, null), (unused, table) -> {})) {
            await().atMost(Duration.ofMinutes(2))
                    .untilAsserted(() -> assertThat(
                                    Cli.run("status", project.file(), "--json").out())
                            .contains("\"state\":\"RUNNING\"", "/chk-", "\"upserts\":1,", "\"storedDeadLetters\":1,"));
            assertThat(Cli.run("status", project.file(), "--rest", "http://127.0.0.1:" + ServerProcess.freePort())
                            .expect(4)
                            .err())
                    .contains("cannot ask the Flink at");
            job.finishStop(job.requestStop());
        }

        assertThat(Cli.run("status", project.file()).expect(0).out())
                .containsPattern("state +stopped")
                .containsPattern("resumes from .*/savepoint-");
    }
}
