package dev.lockstep.source.kudu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.cli.PipelineCommand;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.CliProcess;
import dev.lockstep.testing.Duck;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.KuduServer;
import dev.lockstep.testing.KuduTestTable;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The changes that no diff scan shows. */
class KuduRescanIT {
    private final KuduTestTable kudu = KuduTestTable.withRanges(KuduServer.shared());
    private final Http elasticsearch = new Http(Servers.elasticsearch());
    private final Path folder;
    private final Path pipeline;

    KuduRescanIT(@TempDir Path folder) throws IOException {
        this.folder = folder;
        this.pipeline = Files.writeString(folder.resolve("pipeline.yaml"), """
                name: ranges
                work-dir: work
                parallelism: 2
                checkpoint-every: 500ms
                kudu: {masters: '%s'}
                elasticsearch: {url: '%s'}
                tables:
                  t:
                    changes: {kudu: %3$s}
                    index: {name: %3$s, on-delete: remove}
                """.formatted(
                        KuduServer.shared().masters(), elasticsearch.url(), kudu.name()));
    }

    @Test
    void followsADroppedRange() throws IOException {
        kudu.upsert("a", "1");
        kudu.upsert("x", "1");
        kudu.upsert("y", "1");
        sync(Map.of("a", "1", "x", "1", "y", "1"));

        kudu.dropUpperRange();
        kudu.addUpperRange();
        kudu.upsert("y", "2");
        JsonNode counts = sync(Map.of("a", "1", "y", "2"));
        assertThat(counts.get("upserts").asInt())
                .as("only the changed row is written")
                .isEqualTo(1);
    }

    @Test
    void keepsRunningWhileTheTableIsDroppedAndCreatedAgain() throws Exception {
        kudu.upsert("a", "1");
        kudu.flush();
        try (CliProcess job = CliProcess.start("run", pipeline)) {
            awaitWhileAlive(job, () -> elasticsearch.document(kudu.name(), "a").isPresent());
            kudu.drop();
            awaitWhileAlive(job, () -> job.log().contains("Kudu has no table"));
            kudu.create();
            kudu.upsert("b", "2");
            kudu.flush();
            awaitWhileAlive(
                    job, () -> elasticsearch.documents(kudu.name()).keySet().equals(Set.of("b")));
            job.stop().expect(0);
        }
    }

    @Test
    void removesWhatOnlyALaterRunKnewOfAfterGoingBack() throws IOException {
        kudu.upsert("a", "1");
        kudu.upsert("b", "1");
        sync(Map.of("a", "1", "b", "1"));
        Path older = folder.resolve("older");
        String savepoint = new Ledger(PipelineCommand.load(pipeline).workDir())
                .lastRun()
                .orElseThrow()
                .savepoint();
        FileUtils.copy(
                new org.apache.flink.core.fs.Path(Objects.requireNonNull(savepoint)),
                new org.apache.flink.core.fs.Path(older.toUri()),
                false);

        kudu.upsert("a", "2");
        kudu.delete("b");
        kudu.upsert("fleeting", "1");
        sync(Map.of("a", "2", "fleeting", "1"));

        // Kudu is now just what the older state says, so comparing the two would find nothing to write.
        kudu.upsert("a", "1");
        kudu.upsert("b", "1");
        kudu.delete("fleeting");
        sync(Map.of("a", "1", "b", "1"), "--from", older.toString());
    }

    @Test
    void refusesAKeyThatDeletesDoNotCarry() throws IOException {
        Files.writeString(pipeline, "    key: v\n", StandardOpenOption.APPEND);
        assertThat(Cli.run("run", pipeline, "--until-caught-up").expect(2).err())
                .contains("[v] is not the primary key of Kudu table " + kudu.name() + ", [id]");
    }

    private static void awaitWhileAlive(CliProcess job, Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(2))
                // An index that is being created answers with an error.
                .ignoreExceptions()
                .failFast(() -> assertThat(job.isAlive()).as(job::err).isTrue())
                .until(condition);
    }

    private JsonNode sync(Map<String, String> expected, String... options) throws IOException {
        kudu.flush();
        Cli run = Cli.run(Stream.concat(Stream.of("run", pipeline, "--until-caught-up", "--json"), Stream.of(options))
                        .toArray())
                .expect(0);
        Map<String, Object> table = new TreeMap<>();
        Duck.forEach(
                "from " + Duck.parquet(folder.resolve("work/parquet/t")),
                row -> table.put(String.valueOf(row.get("id")), row.get("v")));
        Map<String, String> index = new TreeMap<>();
        elasticsearch.forEachDocument(
                kudu.name(), (id, source) -> index.put(id, source.get("v").asText()));
        assertThat(table).isEqualTo(expected);
        assertThat(index).isEqualTo(expected);
        return new ObjectMapper().readTree(run.out()).at("/tables/t");
    }
}
