package dev.lockstep.verify.pipeline;

import static dev.lockstep.testing.Events.json;
import static dev.lockstep.testing.Events.upsert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.index.Target;
import dev.lockstep.job.Watcher;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Events;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Project;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepairIT {
    private final Http http = new Http(Servers.elasticsearch());
    private final String index = Servers.uniqueName("repair");
    private final String documents = "/" + index + "/_doc/";
    private final Project project;

    RepairIT(@TempDir Path folder) throws IOException {
        project = new Project(folder);
        describe(", day-field: dt");
        project.append("events/1.jsonl", upsert(1, "a", "1"), upsert(2, "b", "2"), upsert(3, "c", "three"));
    }

    @Test
    void adoptsAnOldJobsIndexAndRecreatesADeletedOne() throws IOException {
        project.sync(0);
        http.put(documents + "a", json("{'id':'a','v':'1','dt':'2020-01-02'}"));
        http.put(documents + "b", json("{'id':'b','v':'2','is_valid':0}"));
        http.put(documents + "c", json("{'id':'c','v':['x','y'],'is_valid':1}"));
        http.put(documents + "routed?routing=elsewhere", json("{'v':'no key'}"));
        http.put(documents + "large", json("{'id':'large','v':'" + " ".repeat(3 << 20) + "'}"));

        assertThat(command("trace", "t", "a").expect(1).out()).contains("is_valid is neither 1 nor 0");
        assertThat(command("trace", "t", "b").expect(1).out()).contains("flagged", "The index lacks the table's row");
        assertThat(command("verify", "--repair").expect(0).out()).contains("Documents repaired: 5.");
        assertThat(Project.index(index, "v")).containsOnly(entry("a", "1"), entry("b", "2"), entry("c", "three"));
        assertThat(http.documents(index).get("routed").get("v").asText()).isEqualTo("no key");
        assertThat(http.documents(index).get("a").get("dt").asText()).isEqualTo("2020-01-02");
        command("trace", "t", "a").expect(0);

        http.delete("/" + index);
        assertThat(command("verify").expect(4).err()).contains("--repair");
        command("verify", "--repair").expect(0);
        assertThat(Project.index(index, "v")).hasSize(3);

        http.delete("/" + index);
        project.sync(0);
        assertThat(Project.index(index, "v")).hasSize(3);
    }

    @Test
    void aRejectedDocumentShowsUntilAReindexMendsTheMapping() throws IOException {
        Files.writeString(
                project.folder().resolve("long.json"), json("{'mappings':{'properties':{'v':{'type':'long'}}}}"));
        describe(", definition: long.json");
        project.sync(3);

        assertThat(command("trace", "t", "c").expect(1).out()).contains("dead letter", "parsing_exception");
        assertThat(command("verify", "--repair").expect(1).out()).contains("index rejects: 1.");
        assertThat(command("reindex").expect(4).err())
                .contains("rejects a document")
                .doesNotContain("three");
        assertThat(http.get("/" + index + "*?expand_wildcards=all").fieldNames())
                .toIterable()
                .containsExactly(index);

        describe("");
        command("reindex").expect(0);
        assertThat(Project.index(index, "v")).containsEntry("c", "three");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{'properties':{'is_valid':{'type':'keyword'}}}",
                "{'properties':{'is_valid':{'type':'byte','index':false}}}",
                "{'dynamic':false}"
            })
    void aReindexKeepsFlaggedDocumentsHoweverTheFlagIsMapped(String mapping) throws IOException {
        Files.writeString(project.folder().resolve("index.json"), json("{'mappings':" + mapping + "}"));
        describe(", definition: index.json");
        project.append("events/1.jsonl", Events.delete(4, "b"));
        project.sync(0);
        Map<String, JsonNode> before = http.documents(index);
        assertThat(before.get("b").get("is_valid").asInt()).isZero();

        command("reindex").expect(0);
        assertThat(http.documents(index)).isEqualTo(before).hasSize(3);
    }

    /** The job's writes are put just where a repair cannot see them coming: after its look at the table. */
    @Test
    void aRepairEndsWithWhatTheJobWroteMeanwhile() throws Exception {
        project.sync(0);
        http.put(documents + "a", json("{'id':'a','v':'edited','is_valid':1}"));
        http.delete(documents + "b");
        http.delete(documents + "c");
        Pipeline pipeline = project.pipeline();
        Table table = project.table();
        AtomicInteger waits = new AtomicInteger();
        Checkpoints job = moment -> {
            if (waits.incrementAndGet() == 1) {
                http.put(documents + "a", json("{'id':'a','v':'newer','is_valid':1}"));
            } else if (waits.get() == 2) {
                assertThat(Project.index(index, "v")).containsEntry("a", "newer");
                project.append("events/1.jsonl", upsert(4, "a", "newer"), Events.delete(5, "b"));
                project.sync(0);
                // As if the delete had found no document, and the repair had landed after it.
                http.put(documents + "b", json("{'id':'b','v':'2','is_valid':1}"));
            }
            return true;
        };

        new IndexComparison(pipeline, table, Target.of(pipeline, table), job, Watcher.NONE).repair();

        assertThat(Project.index(index, "v")).containsOnly(entry("a", "newer"), entry("c", "three"));
    }

    private void describe(String indexSettings) throws IOException {
        project.tables("""
                t:
                  key: [id]
                  columns: {id: string, v: string}
                  changes: {files: events}
                  index: {name: %s%s}
                """.formatted(index, indexSettings));
    }

    private Cli command(String name, Object... arguments) {
        return Cli.run(Lists.asList(name, project.file(), arguments).toArray());
    }
}
