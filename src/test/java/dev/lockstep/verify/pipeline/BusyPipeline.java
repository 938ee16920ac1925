package dev.lockstep.verify.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.CliProcess;
import dev.lockstep.testing.Events;
import dev.lockstep.testing.Project;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A running job. The keys {@code calm0} and so on never change; the {@code hot} ones come, go and change all the time,
 * among so few values that a row is often back to what it was.
 */
final class BusyPipeline implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(3);

    private static final int CALM_KEYS = 20;
    private static final int HOT_KEYS = 300;

    final String index = Servers.uniqueName("busy");
    final Project project;
    private final String onDelete;
    private final Map<String, String> model = new TreeMap<>();
    private final Random random = new Random(7);
    private final ScheduledExecutorService load = Executors.newSingleThreadScheduledExecutor();
    private final CliProcess job;
    private long position;

    BusyPipeline(Path folder, String onDelete) throws IOException {
        this.onDelete = onDelete;
        this.project = new Project(folder);
        describe("");
        for (int key = 0; key < CALM_KEYS; key++) {
            change("calm" + key, "Calm Value");
        }
        change("gone", "last words");
        change("gone", null);
        job = CliProcess.start("run", project.file());
        Ledger ledger = new Ledger(project.pipeline().workDir());
        await().atMost(PATIENCE).until(() -> ledger.isJobRunning() || !job.isAlive());
        awaitIndex();
        await().atMost(PATIENCE).until(() -> ledger.awaitCheckpointAfter(System.currentTimeMillis()));
        load.scheduleWithFixedDelay(this::churn, 0, 5, TimeUnit.MILLISECONDS);
    }

    /** Writes the pipeline file, with more settings for the index. */
    void describe(String indexSettings) throws IOException {
        project.write("checkpoint-every: 1s\nparallelism: 2", """
                t:
                  key: [id]
                  columns: {id: string, v: string}
                  changes: {files: events}
                  index: {name: %s, on-delete: %s, fields: {v: value}, day-field: dt%s}
                """.formatted(index, onDelete, indexSettings));
    }

    /** The comparison with the index. */
    JsonNode verify(int expectedExit, String... options) throws IOException {
        Object[] arguments = Stream.concat(Stream.of("verify", project.file(), "--json"), Stream.of(options))
                .toArray();
        return new ObjectMapper()
                .readTree(Cli.run(arguments).expect(expectedExit).out())
                .at("/comparisons/0");
    }

    /** Ends the load, and expects the index to become what the events say. */
    void finish() throws InterruptedException {
        load.shutdown();
        assertThat(load.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        awaitIndex();
        job.stop().expect(0);
    }

    private void awaitIndex() {
        await().atMost(PATIENCE)
                .failFast(() -> assertThat(job.isAlive()).as(job.err()).isTrue())
                .untilAsserted(() -> assertThat(Project.index(index, "value")).isEqualTo(model));
    }

    private void churn() {
        int value = random.nextInt(3);
        change("hot" + random.nextInt(HOT_KEYS), value == 0 ? null : "v" + value);
    }

    private void change(String id, String value) {
        position++;
        model.compute(id, (key, before) -> value);
        try {
            project.append(
                    "events/1.jsonl", value == null ? Events.delete(position, id) : Events.upsert(position, id, value));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        load.shutdownNow();
        job.close();
    }
}
