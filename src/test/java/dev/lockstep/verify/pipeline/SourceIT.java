package dev.lockstep.verify.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lockstep.config.Pipeline;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.CliProcess;
import dev.lockstep.testing.KuduServer;
import dev.lockstep.testing.KuduTestTable;
import dev.lockstep.testing.OwnThread;
import dev.lockstep.testing.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.util.function.FunctionUtils;
import org.apache.flink.util.function.ThrowingConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceIT {
    @Test
    void kuduAgreesUnderLoadAndDiffersOnceTheJobHasStopped(@TempDir Path folder) throws Exception {
        KuduTestTable kudu = KuduTestTable.withRanges(KuduServer.shared());
        Project project = following(kudu, folder);
        kudu.upsert("filtered", "hidden");
        kudu.flush();
        Ledger ledger = new Ledger(project.pipeline().workDir());
        try (CliProcess job = CliProcess.start("run", project.file())) {
            await().atMost(BusyPipeline.PATIENCE).until(ledger::isJobRunning);
            CompletableFuture<Cli> verify =
                    CompletableFuture.supplyAsync(() -> Cli.run("verify", project.file()), OwnThread::execute);
            Random random = new Random(3);
            await().atMost(BusyPipeline.PATIENCE)
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> {
                        kudu.upsert("k" + random.nextInt(500), "v" + random.nextInt());
                        kudu.delete("k" + random.nextInt(500));
                        kudu.flush();
                        return verify.isDone();
                    });
            assertThat(verify.join().expect(0).out()).contains("Rows in flight");
            job.stop().expect(0);
        }
        kudu.upsert("late", "1");
        kudu.flush();

        Cli.run("verify", project.file()).expect(1);
        assertThat(Cli.run("trace", project.file(), "t", "late").expect(1).out())
                .contains("The table lacks the source's row");
        assertThat(Cli.run("trace", project.file(), "t", "filtered").expect(0).out())
                .contains("fails the filter");
    }

    @Test
    void aKuduRowThatChangesBetweenTheJobsScansGetsMoreTimeButNotForEver(@TempDir Path folder) throws Exception {
        KuduTestTable kudu = KuduTestTable.withRanges(KuduServer.shared());
        Project project = following(kudu, folder);
        project.sync(0);
        kudu.upsert("restless", "0");
        kudu.flush();

        Outcome neverWritten = compareWhile(project, checkpoint -> {
            kudu.upsert("restless", "a" + checkpoint);
            kudu.flush();
        });
        assertThat(neverWritten.endsEqual()).isFalse();
        assertThat(neverWritten.inFlight()).isZero();

        Outcome writtenLate = compareWhile(project, checkpoint -> {
            kudu.upsert("restless", "b" + checkpoint);
            kudu.flush();
            if (checkpoint == 6) {
                project.sync(0);
            }
        });
        assertThat(writtenLate.endsEqual()).isTrue();
        assertThat(writtenLate.inFlight()).isOne();
    }

    @Test
    void aDailySnapshotIsComparedThroughTheFilter(@TempDir Path folder) throws IOException {
        Project project = new Project(folder).tables("""
                t: {key: [id], columns: {id: int, v: string}, filter: v <> 'hidden', changes: {snapshots: days}}
                """);
        project.append("days/dt=2024-03-01/rows.csv", "id,v", "1,a", "2,hidden", "7,b");
        project.append("days/dt=2024-03-01/_SUCCESS");
        project.sync(0);
        Cli.run("verify", project.file()).expect(0);

        project.append("days/dt=2024-03-01/rows.csv", "8,added later");
        assertThat(Cli.run("verify", project.file()).expect(1).out()).contains("dt=2024-03-01", "id=8");
        assertThat(Cli.run("trace", project.file(), "t", "007").expect(0).out()).contains("id=7 v=b");
        assertThat(Cli.run("trace", project.file(), "t", "seven").expect(2).err())
                .contains("no key of id");
    }

    private static Project following(KuduTestTable kudu, Path folder) throws Exception {
        return new Project(folder)
                .write(
                        "checkpoint-every: 1s\nkudu: {masters: '"
                                + KuduServer.shared().masters() + "'}",
                        "t: {changes: {kudu: " + kudu.name() + "}, filter: v <> 'hidden'}");
    }

    /** Stands for a running job, whose checkpoints are numbered from 1. */
    private static Outcome compareWhile(Project project, ThrowingConsumer<Integer, Exception> atCheckpoint)
            throws Exception {
        AtomicInteger count = new AtomicInteger();
        Checkpoints checkpoints = epochMillis -> {
            FunctionUtils.uncheckedConsumer(atCheckpoint).accept(count.incrementAndGet());
            return true;
        };
        Pipeline pipeline = project.pipeline();
        return new PipelineVerifier(pipeline, checkpoints)
                .compareSource(pipeline.tables().get(0), (rows, fraction) -> {})
                .orElseThrow();
    }
}
