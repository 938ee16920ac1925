package dev.lockstep.job;

import static dev.lockstep.testing.Events.delete;
import static dev.lockstep.testing.Events.postgres;
import static dev.lockstep.testing.Events.upsert;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Duck;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Project;
import dev.lockstep.testing.Servers;
import dev.lockstep.testing.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BootstrapIT {
    private final String index = Servers.uniqueName("boot");
    private final Http server = new Http(Servers.elasticsearch());
    private Project project;

    @BeforeEach
    void folder(@TempDir Path folder) throws IOException {
        project = new Project(folder.resolve("数据 100%"));
        Files.createDirectories(project.folder().resolve("copy"));
    }

    @Test
    void eventsThatOverlapTheCopyEndEqualToTheModel() throws IOException {
        String topic = Topics.create(2);
        table("changes: {topic: " + topic + "}", "filter: v <> '0'");
        Map<String, String> source = new TreeMap<>();
        for (int id = 0; id < 5000; id++) {
            source.put("k" + id, String.valueOf(id % 7));
        }
        Random random = new Random(3);
        Topics.send(topic, 0, changes(source, 1, random));
        writeParquet(source);
        Topics.send(topic, 1, changes(source, 1000, random));
        Topics.send(topic, 0, List.of(upsert(5000, "k4000", source.get("k4000"))));
        source.values().removeIf("0"::equals);

        Cli.run("bootstrap", project.file()).expect(0);
        assertThat(server.get("/" + index + "/_count").get("count").asInt())
                .as("documents that a search finds at once")
                .isEqualTo(project.snapshot("t", "v").size());
        assertThat(server.get("/" + index + "/_settings")
                        .findPath("refresh_interval")
                        .asText())
                .isNotEqualTo("-1");
        Map<String, Long> loaded = versionsOfUntouched();
        JsonNode counts = project.sync(0).get("t");

        assertThat(project.snapshot("t", "v")).isEqualTo(source);
        assertThat(Project.index(index, "v")).isEqualTo(source);
        assertThat(counts.get("events").asInt()).isEqualTo(1001);
        assertThat(versionsOfUntouched()).hasSizeGreaterThan(3000).isEqualTo(loaded);
    }

    @Test
    void overAFilledTableOnlyDifferencesAreWrittenAndOtherTablesKeepTheirState() throws IOException {
        String other = "other: {key: [id], columns: {id: string, v: string}, changes: {files: more}}";
        table("changes: {files: events}", "", other);
        project.append("more/1.jsonl", upsert(9, "a", "new"));
        project.append("copy/1.csv", "id,v", "same,1", "changed,1", "gone,1", "filtered,0");
        Cli.run("bootstrap", project.file()).expect(0);
        project.sync(0);

        table("changes: {files: events}", "filter: v <> '0'", other);
        assertThat(Cli.run("run", project.file()).expect(2).err())
                .contains("its filter changed", "lockstep bootstrap PIPELINE --table t");
        Files.writeString(project.folder().resolve("copy/1.csv"), "id,v\nsame,1\nchanged,2\nfiltered,0\nadded,1\n");
        long writes = server.writes(index);
        assertThat(Cli.run("bootstrap", project.file()).expect(0).out())
                .contains("t: 2 upserts, 2 deletes, 1 unchanged");
        assertThat(server.writes(index)).isEqualTo(writes + 4);
        assertThat(project.snapshot("t", "v"))
                .isEqualTo(Map.of("same", "1", "changed", "2", "added", "1"))
                .isEqualTo(Project.index(index, "v"));

        project.append("more/1.jsonl", upsert(5, "a", "late"));
        project.append("events/1.jsonl", postgres(1, "'id':'changed','v':'__debezium_unavailable_value'"));
        JsonNode counts = project.sync(0);
        assertThat(counts.at("/other/events").asInt()).isOne();
        assertThat(counts.at("/other/stale").asInt()).isOne();
        assertThat(counts.at("/t/unchanged").asInt())
                .as("a placeholder filled from the table")
                .isOne();
    }

    @Test
    void everyLoadedKeyIsKnownAfterwardsHoweverManyPacksItsGroupTakes() throws IOException {
        project.tables(
                "t: {key: [id], columns: {id: string, v: string}, changes: {files: events}, bootstrap: {files: copy}}");
        List<String> ids =
                IntStream.range(0, 4000).mapToObj(id -> id + "k".repeat(2000)).toList();
        project.append("copy/1.csv", "id,v", ids.stream().map(id -> id + ",1").collect(joining("\n")));
        Cli.run("bootstrap", project.file()).expect(0);

        project.append(
                "events/1.jsonl", ids.stream().map(id -> upsert(1, id, "1")).toArray(String[]::new));
        assertThat(project.sync(0).at("/t/unchanged").asInt()).isEqualTo(ids.size());
    }

    @Test
    void theNewestOfAKeysRowsIsLoadedAndABadRowNeverBecomesADelete() throws IOException {
        project.tables(
                "t: {key: [id], columns: {id: int, v: string, n: int}, version: n, changes: {files: events}, bootstrap: {files: copy}}");
        project.append("copy/1.csv", "id,v,n", "1,new,10", "1,old,9", "2,x,1", "2,y,1", "3,x,text", ",x,1");
        assertThat(Cli.run("bootstrap", project.file()).expect(3).out()).contains("2 upserts", "3 dead letters");
        assertThat(project.snapshot("t", "v")).containsEntry("1", "new").containsOnlyKeys("1", "2");

        Files.writeString(project.folder().resolve("copy/1.csv"), "id,v,n\n1,new,ten\n");
        assertThat(Cli.run("bootstrap", project.file()).expect(4).err()).contains("column n", "would count as deleted");
        assertThat(Cli.run("run", project.file()).expect(4).err()).contains("half loaded");

        Files.writeString(project.folder().resolve("copy/1.csv"), "id,v,n\n1,new,10\n");
        assertThat(Cli.run("bootstrap", project.file()).expect(0).out())
                .contains("0 upserts, 1 deletes, 1 unchanged, 0 dead letters");
    }

    @Test
    void aDeleteOfAMissingDocumentKeepsOutAnOlderWriteThatLandsLate() throws IOException {
        table("changes: {files: events}", "");
        long beforeTheRun = System.currentTimeMillis() * 1000;
        project.append("events/1.jsonl", delete(2, "a"));
        project.sync(0);
        String late = "/" + index + "/_doc/a?version_type=external&version=" + beforeTheRun;
        assertThat(server.call("PUT", late, "{}").status()).isEqualTo(409);
    }

    @Test
    void dailySnapshotsGoOnFromTheDayThatWasLoaded() throws IOException {
        project.tables("t: {key: [id], columns: {id: string, v: string}, changes: {snapshots: days}}");
        day(1, "skipped,1");
        day(2, "stays,1", "goes,1");
        assertThat(Cli.run("bootstrap", project.file()).expect(0).out()).contains("2 upserts");
        day(3, "stays,1", "comes,1");
        assertThat(project.sync(0).get("t").toString())
                .contains("\"events\":2", "\"unchanged\":1,\"upserts\":1,\"deletes\":1");
        assertThat(project.snapshot("t", "v")).containsOnlyKeys("stays", "comes");
    }

    private void day(int day, String... rows) throws IOException {
        project.append("days/dt=2026-01-0" + day + "/part.csv", "id,v", String.join("\n", rows));
        project.append("days/dt=2026-01-0" + day + "/_SUCCESS");
    }

    private void table(String changes, String filter, String... others) throws IOException {
        project.tables("""
                t:
                  key: [id]
                  columns: {id: string, v: string}
                  bootstrap: {files: copy}
                  index: {name: %s}
                  %s
                  %s
                %s""".formatted(index, changes, filter, String.join("\n", others)));
    }

    /** 500 changes to the first thousand keys, applied to the source too. */
    private static List<String> changes(Map<String, String> source, int firstPosition, Random random) {
        List<String> events = new ArrayList<>();
        for (int position = firstPosition; position < firstPosition + 500; position++) {
            String id = "k" + random.nextInt(1000);
            String value = random.nextInt(5) == 0 ? null : String.valueOf(random.nextInt(4));
            source.compute(id, (key, old) -> value);
            events.add(value == null ? delete(position, id) : upsert(position, id, value));
        }
        return events;
    }

    private void writeParquet(Map<String, String> rows) {
        String values = String.join(
                ",",
                rows.entrySet().stream()
                        .map(row -> "('" + row.getKey() + "','" + row.getValue() + "')")
                        .toList());
        Duck.execute("copy (from (values " + values + ") t(id, v)) to "
                + Duck.literal(project.folder().resolve("copy/1.parquet")));
    }

    private Map<String, Long> versionsOfUntouched() {
        server.post("/" + index + "/_refresh", "");
        Map<String, Long> versions = new TreeMap<>();
        server.get("/" + index + "/_search?size=10000&version=true&_source=false")
                .at("/hits/hits")
                .forEach(hit -> {
                    if (Integer.parseInt(hit.get("_id").asText().substring(1)) >= 1000) {
                        versions.put(
                                hit.get("_id").asText(), hit.get("_version").asLong());
                    }
                });
        return versions;
    }
}
