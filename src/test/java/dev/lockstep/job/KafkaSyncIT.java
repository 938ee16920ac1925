package dev.lockstep.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.CliProcess;
import dev.lockstep.testing.Events;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Project;
import dev.lockstep.testing.Servers;
import dev.lockstep.testing.Topics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job that keeps running, on three partitions with parallelism 2. */
class KafkaSyncIT {
    private static final int PARTITIONS = 3;
    private static final int EVENTS = 20_000;
    private static final int MARKERS = 20;
    private static final ConditionFactory SOON =
            await().atMost(Duration.ofMinutes(2)).ignoreExceptions();

    private final String topic = Topics.create(PARTITIONS);
    private final String index = Servers.uniqueName("sync");
    private final Http server = new Http(Servers.elasticsearch());
    private final Map<String, String> model = new TreeMap<>();
    private final Random random = new Random(2);
    private long position;

    @Test
    void indexAndSnapshotFollowALogThatIsLateAndRepeated(@TempDir Path folder) throws Exception {
        Project project =
                new Project(folder).write("parallelism: 2\ncheckpoint-every: 500ms", """
                t:
                  key: [id]
                  columns: {id: string, v: string}
                  filter: v <> '值0'
                  changes: {topic: %s}
                  parquet: {compact-every: 1s}
                  index: {name: %s}
                """.formatted(topic, index));
        List<String> log = log();
        scatter(log);
        try (CliProcess job = CliProcess.start("run", project.file(), "--json")) {
            SOON.untilAsserted(() -> assertThat(Project.index(index, "v")).isEqualTo(model));
            SOON.untilAsserted(() -> assertThat(project.snapshot("t", "v")).isEqualTo(model));
            assertThat(Cli.run("run", project.file()).expect(4).err()).contains("another job is running");

            awaitMarkers("first");
            long writes = server.writes(index);
            scatter(log);
            awaitMarkers("second");
            assertThat(server.writes(index))
                    .as("writes after the log came again")
                    .isEqualTo(writes + PARTITIONS * MARKERS);

            neverMissingUnderUpdates();

            Cli stopped = job.stop().expect(0);
            assertThat(stopped.err())
                    .contains("Stopped at savepoint")
                    .containsPattern("t +[\\d,]+ events/s  lag .* written [\\d,]+  skipped [\\d,]+  dead letters 0");
            assertThat(new ObjectMapper()
                            .readTree(stopped.out())
                            .at("/tables/t/events")
                            .asLong())
                    .isGreaterThan(2L * EVENTS);
        }
        scatter(log);
        JsonNode resumed = project.sync(0).get("t");
        assertThat(resumed.get("events").asLong()).isEqualTo(EVENTS);
        assertThat(resumed.get("stale").asLong() + resumed.get("unchanged").asLong())
                .isEqualTo(EVENTS);
        assertThat(project.snapshot("t", "v")).isEqualTo(model);
        assertThat(Project.index(index, "v")).isEqualTo(model);
    }

    private void neverMissingUnderUpdates() {
        put(0, "hot", "start");
        SOON.until(() -> server.document(index, "hot").isPresent());
        for (int update = 0; update < 60; update++) {
            put(0, "hot", "v" + update);
            for (int look = 0; look < 5; look++) {
                assertThat(server.document(index, "hot"))
                        .hasValueSatisfying(document ->
                                assertThat(document.get("is_valid").asInt()).isOne());
            }
        }
        SOON.until(() ->
                server.document(index, "hot").orElseThrow().get("v").asText().equals("v59"));
    }

    /** New rows at the end of each partition, enough to reach both reconcilers, show that all before them is through. */
    private void awaitMarkers(String name) {
        for (int partition = 0; partition < PARTITIONS; partition++) {
            List<String> markers = new ArrayList<>();
            for (int marker = 0; marker < MARKERS; marker++) {
                String id = name + "-" + partition + "-" + marker;
                model.put(id, "marker");
                markers.add(Events.upsert(++position, id, "marker"));
            }
            Topics.send(topic, partition, markers);
        }
        SOON.untilAsserted(() -> assertThat(Project.index(index, "v")).isEqualTo(model));
    }

    private void put(int partition, String id, String value) {
        model.put(id, value);
        Topics.send(topic, partition, List.of(Events.upsert(++position, id, value)));
    }

    private List<String> log() {
        List<String> log = new ArrayList<>();
        while (log.size() < EVENTS) {
            String id = "k" + random.nextInt(3000);
            boolean delete = random.nextInt(8) == 0;
            String value = "值" + random.nextInt(5);
            log.add(delete ? Events.delete(++position, id) : Events.upsert(++position, id, value));
            model.compute(id, (key, old) -> delete || value.equals("值0") ? null : value);
        }
        return log;
    }

    private void scatter(List<String> log) {
        List<String> shuffled = new ArrayList<>(log);
        Collections.shuffle(shuffled, random);
        IntStream.range(0, PARTITIONS)
                .forEach(partition -> Topics.send(
                        topic,
                        partition,
                        shuffled.subList(partition * EVENTS / PARTITIONS, (partition + 1) * EVENTS / PARTITIONS)));
    }
}
