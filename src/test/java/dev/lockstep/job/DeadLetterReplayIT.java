package dev.lockstep.job;

import static dev.lockstep.testing.Events.json;
import static dev.lockstep.testing.Events.row;
import static dev.lockstep.testing.Events.upsert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lockstep.testing.Cli;
import dev.lockstep.testing.CliProcess;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Project;
import dev.lockstep.testing.Servers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeadLetterReplayIT {
    private static final String TABLES = """
            placed: {key: [id], columns: {id: string, v: %1$s}, changes: {files: events}}
            flat: {key: [id], columns: {id: string, v: %1$s}, changes: {files: flat, format: flat}}
            """;
    private static final String BIG = "9000000000";

    private final Http server = new Http(Servers.elasticsearch());

    @Test
    void eventsAreAppliedOnceTheTypeIsWidenedButNeverOverANewerRow(@TempDir Path folder) throws Exception {
        Project project = new Project(folder).write("checkpoint-every: 300ms", TABLES.formatted("int"));
        project.append(
                "events/1.jsonl",
                upsert(1, "newest", "1"),
                upsert(2, "newest", BIG),
                upsert(3, "overtaken", BIG),
                upsert(4, "overtaken", "2"),
                upsert(5, "only", BIG),
                upsert(6, "hopeless", "text"));
        project.append(
                "flat/1.jsonl",
                flat("newest", "1"),
                flat("newest", BIG),
                flat("overtaken", BIG),
                flat("overtaken", "2"),
                flat("only", BIG),
                flat("deleted", BIG),
                json("{'id':'deleted'}\tnull"));
        project.sync(3);

        project.write("checkpoint-every: 300ms", TABLES.formatted("bigint"));
        try (CliProcess job = CliProcess.start("run", project.file())) {
            await().atMost(Duration.ofMinutes(2)).until(() -> job.err().contains("resumes from"));
            assertThat(Cli.run("dead-letters", "replay", project.file(), "--table", "flat")
                            .expect(0)
                            .err())
                    .doesNotContain("Job");
            job.stop().expect(0);
        }
        for (int again = 0; again < 2; again++) {
            Cli.run("dead-letters", "replay", project.file()).expect(3);
            assertThat(project.snapshot("placed", "v"))
                    .isEqualTo(Map.of("newest", BIG, "overtaken", "2", "only", BIG))
                    .isEqualTo(project.snapshot("flat", "v"));
            assertThat(Cli.run("dead-letters", "list", project.file()).out())
                    .hasLineCount(1)
                    .startsWith("placed  1.jsonl:6");
        }
    }

    @Test
    void aRejectedDocumentIsWrittenOnceTheMappingIsMended(@TempDir Path folder) throws Exception {
        String index = Servers.uniqueName("strict");
        server.put("/" + index, json("{'mappings':{'properties':{'v':{'type':'integer'}}}}"));
        Project project = new Project(folder)
                .tables("t: {key: [id], columns: {id: string, v: string}, changes: {files: events}, index: {name: "
                        + index + "}}");
        project.append("events/1.jsonl", upsert(1, "same", "text"), upsert(2, "later", "text"));
        project.sync(3);
        Cli.run("verify", project.file()).expect(1);
        project.append("events/1.jsonl", row(3, "'id':'later','v':'7'"));
        project.sync(0);
        assertThat(Cli.run("dead-letters", "replay", project.file()).expect(3).out())
                .contains("1 dead letters remain");

        server.put("/" + index + "/_mapping", json("{'properties':{'v':{'type':'integer','ignore_malformed':true}}}"));
        Cli.run("dead-letters", "replay", project.file()).expect(0);
        assertThat(Project.index(index, "v")).isEqualTo(Map.of("same", "text", "later", "7"));
        Cli.run("verify", project.file()).expect(0);
    }

    private static String flat(String id, String value) {
        return json("{'id':'" + id + "','v':" + value + "}");
    }
}
