package dev.lockstep.job;

import static dev.lockstep.testing.Events.delete;
import static dev.lockstep.testing.Events.row;
import static dev.lockstep.testing.Events.upsert;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Project;
import dev.lockstep.testing.Servers;
import dev.lockstep.testing.Topics;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What may change between a savepoint and the next run, and what may not. */
class UpgradeIT {
    private static final String OTHER =
            "other: {key: [id], columns: {id: string, v: string}, changes: {files: events}}";

    private final String topic = Topics.create(2);
    private final String index = Servers.uniqueName("upgrade");
    private final Http server = new Http(Servers.elasticsearch());
    private Project project;

    @BeforeEach
    void folder(@TempDir Path folder) {
        project = new Project(folder);
    }

    @Test
    void aJobIsRescaledAndGainsAColumnAWiderTypeAndATable() throws IOException {
        project.write("parallelism: 1", table("{id: bigint, v: 'decimal(5,2)', n: int}", ""));
        Topics.send(
                topic,
                0,
                IntStream.range(0, 100)
                        .mapToObj(id -> row(10, "'id':" + id + ",'v':1.00,'n':1"))
                        .toList());
        project.sync(0);

        project.write("parallelism: 3", table("{id: bigint, v: 'decimal(9,3)', n: bigint, note: string}", "") + OTHER);
        project.append("events/1.jsonl", upsert(1, "a", "x"));
        Topics.send(
                topic,
                1,
                IntStream.range(0, 100)
                        .mapToObj(id -> row(5, "'id':" + id + ",'v':9,'n':9,'note':'late'"))
                        .toList());
        Topics.send(
                topic,
                1,
                List.of(
                        row(20, "'id':1,'v':0.100,'n':1,'note':'新'"),
                        row(20, "'id':9000000000,'v':2,'n':9000000000,'note':null")));
        JsonNode counts = project.sync(0);

        assertThat(counts.at("/t/events").asInt()).isEqualTo(102);
        assertThat(counts.at("/t/stale").asInt()).isEqualTo(100);
        assertThat(project.snapshot("t", "concat_ws(' ', v, n, note)"))
                .hasSize(101)
                .containsEntry("0", "1.000 1")
                .containsEntry("1", "0.100 1 新")
                .containsEntry("9000000000", "2.000 9000000000");
        assertThat(project.snapshot("other", "v")).isEqualTo(Map.of("a", "x"));
        assertThat(server.get("/" + index + "/_mapping").findPath("properties").has("note"))
                .isTrue();
        assertThat(Project.index(index, "n")).hasSize(101).containsEntry("9000000000", "9000000000");
        Cli.run("verify", project.file()).expect(0);
    }

    @Test
    void aRemovedTableComesBackOnlyThroughABootstrap() throws IOException {
        String both = table("{id: string, v: string}", "") + OTHER;
        project.tables(both).append("events/1.jsonl", upsert(1, "a", "x"), upsert(2, "b", "x"));
        project.sync(0);
        project.tables(table("{id: string, v: string}", "")).sync(0);
        project.append("events/1.jsonl", delete(3, "a"));

        assertThat(Cli.run("run", project.tables(both).file()).expect(4).err())
                .contains("no state for it", "--table other", "--empty");
        Cli.run("bootstrap", project.file(), "--table", "other", "--empty").expect(0);
        project.sync(0);
        assertThat(project.snapshot("other", "v")).isEqualTo(Map.of("b", "x"));
    }

    @Test
    void whatWouldLeaveWrongRowsIsRefusedWithTheWayOut() throws IOException {
        String columns = "{id: string, v: string, n: bigint}";
        project.tables(table(columns, ""));
        Topics.send(topic, 0, List.of(row(1, "'id':'a','v':'x','n':1")));
        project.sync(0);

        Map.of(
                        table(columns, "").replace("key: [id]", "key: [id, v]"), "its key changed",
                        table(columns, "filter: n > 0"), "its filter changed",
                        table(columns, "version: n"), "its version column changed",
                        table(columns, "").replace(topic, Topics.create(1)), "its changes came from topic " + topic,
                        table(columns.replace("bigint", "int"), ""), "bigint")
                .forEach((changed, reason) -> assertThat(refusal(changed)).contains(reason, "lockstep bootstrap"));
        assertThat(project.tables(table(columns, "")).sync(0).at("/t/events").asInt())
                .isZero();

        FileUtils.deleteDirectory(project.folder().resolve("work/state").toFile());
        assertThat(refusal(table(columns, ""))).contains("holds rows, but there is no state");

        project.tables(table(columns, "bootstrap: {files: copy.csv}").replace("key: [id]", "key: [id, v]"));
        Files.writeString(project.folder().resolve("copy.csv"), "id,v,n\na,x,1\n");
        Cli.run("bootstrap", project.file()).expect(0);
        project.sync(0);
        assertThat(Project.index(index, "n")).isEqualTo(Map.of("a|x", "1"));
    }

    @Test
    void goingBackToAnOlderSavepointEndsRight() throws IOException {
        project.tables(table("{id: string, v: string}", "filter: v <> 'hidden'"));
        Topics.send(topic, 0, List.of(upsert(1, "back", "A"), upsert(2, "gone", "A")));
        project.sync(0);
        String older =
                new Ledger(project.pipeline().workDir()).lastRun().orElseThrow().savepoint();
        Topics.send(topic, 0, List.of(upsert(3, "back", "B"), delete(4, "gone"), upsert(5, "brief", "A")));
        project.sync(0);
        Topics.send(topic, 1, List.of(upsert(6, "back", "A"), upsert(7, "brief", "hidden"), upsert(8, "gone", "A")));

        Cli.run("run", project.file(), "--until-caught-up", "--from", older).expect(0);

        assertThat(project.snapshot("t", "v"))
                .isEqualTo(Map.of("back", "A", "gone", "A"))
                .isEqualTo(Project.index(index, "v"));
    }

    @Test
    void aNewOrLostIndexIsFilledFromTheTable() throws IOException {
        String indexed = table("{id: string, v: string}", "");
        project.tables(indexed.replaceAll("index: .*", ""));
        Topics.send(topic, 0, List.of(upsert(1, "a", "x")));
        project.sync(0);
        project.tables(indexed).sync(0);
        assertThat(Project.index(index, "v")).isEqualTo(Map.of("a", "x"));
        server.delete("/" + index);
        project.sync(0);
        assertThat(Project.index(index, "v")).isEqualTo(Map.of("a", "x"));
    }

    private String refusal(String tables) {
        try {
            Cli run = Cli.run("run", project.tables(tables).file(), "--until-caught-up");
            assertThat(run.exit()).isIn(2, 4);
            return run.err();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String table(String columns, String more) {
        return """
                t:
                  key: [id]
                  columns: %s
                  changes: {topic: %s}
                  index: {name: %s}
                  %s
                """.formatted(columns, topic, index, more);
    }
}
