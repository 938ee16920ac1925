package dev.lockstep.job.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpServer;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Project;
import dev.lockstep.testing.Servers;
import dev.lockstep.testing.Topics;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class SetupIT {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    @TempDir
    Path folder;

    @Test
    void initOnPostgresEventsRunsWithoutAnEdit() throws Exception {
        Project project = new Project(folder);
        Cli.run("init", InitTest.EVENTS.resolve("postgres_items"), "--to", project.file())
                .expect(0);

        assertThat(project.file()).content().doesNotContain("GUESS");
        assertThat(Cli.run("check", project.file()).expect(0).out())
                .contains("\"price\":19.99", "REPLICA IDENTITY FULL", "a NULL in note", "replace.null.with.default");
        assertThat(folder).isDirectoryNotContaining("glob:**/work*");

        // One event changes a key and omits a value.
        assertThat(project.sync(3).at("/items/deadLetters").asInt()).isOne();
        Cli.run("export", project.file(), "--to", folder.resolve("out"), "--format", "jsonl")
                .expect(0);
        List<Map<String, String>> expected = rows(InitTest.EVENTS.resolveSibling("expected/postgres_items.jsonl"));
        List<Map<String, String>> exported = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder.resolve("out/items"))) {
            for (Path file : files.toList()) {
                exported.addAll(rows(file));
            }
        }
        exported.forEach(row -> row.keySet().retainAll(expected.get(0).keySet()));
        assertThat(exported).containsExactlyInAnyOrderElementsOf(expected);

        Files.writeString(project.file(), Files.readString(project.file()).replace("key: [id]", "key: [title]"));
        assertThat(Cli.run("check", project.file()).expect(4).out()).contains("cannot go on from its saved state");
    }

    @Test
    void initAndCheckReadATopicAndAnIndex() throws Exception {
        String topic = Topics.create(2);
        Topics.send(topic, 0, "{\"no\":7}", "{\"no\":7,\"open\":true,\"note\":\"first one\"}");
        Topics.send(topic, 1, "{\"no\":7}", "{\"no\":7,\"open\":false,\"note\":\"second one\"}");
        Project project = new Project(folder);
        String name = Servers.uniqueName("setup");
        Http server = new Http(Servers.elasticsearch());

        Cli.run(
                        "init",
                        topic,
                        "--kafka",
                        Servers.kafka(),
                        "--elasticsearch",
                        server.url(),
                        "--table",
                        name,
                        "--to",
                        project.file())
                .expect(0);

        assertThat(Cli.run("check", project.file()).expect(0).out())
                .contains("read 2 sampled events", "will be created", "several partitions", "deletes are sent")
                .contains("document 7 {\"no\":7,\"open\":true,\"note\":\"first one\",\"is_valid\":1}");
        assertThat(server.call("GET", "/" + name, "").status()).isEqualTo(404);

        server.put(
                "/" + name,
                "{\"mappings\":{\"properties\":{\"open\":{\"type\":\"long\"},\"no\":{\"type\":\"short\"}}}}");
        Files.writeString(project.file(), Files.readString(project.file()).replace("format: flat", "format: canal"));
        assertThat(Cli.run("check", project.file()).expect(4).out())
                .contains("FAILED   index " + name + ": field open is mapped as long and its column is boolean")
                .contains("warning  index " + name + ": field no is mapped as short", "Set changes.format to flat");
    }

    @Test
    void checkNamesMissingRightsAndGoesOnAfterAFailure() throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            boolean asksForRights = exchange.getRequestURI().getPath().endsWith("_has_privileges");
            exchange.sendResponseHeaders(asksForRights ? 200 : 404, 0);
            exchange.getResponseBody().write("{\"index\":{\"t\":{\"read\":true,\"write\":false}}}".getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        try {
            Path file = Files.writeString(folder.resolve("pipeline.yaml"), """
                    name: test
                    work-dir: pipeline.yaml/work
                    elasticsearch: {url: 'http://127.0.0.1:%d'}
                    tables:
                      t: {key: [id], columns: {id: int}, changes: {files: none}, index: {name: t}}
                    """.formatted(
                            server.getAddress().getPort()));

            assertThat(Cli.run("check", file).expect(4).out())
                    .contains("FAILED   work-dir", "there is no folder", "lacks the privileges [write]");
        } finally {
            server.stop(0);
        }
    }

    /** Expected decimals are quoted, and exported ones are not. */
    private static List<Map<String, String>> rows(Path file) throws IOException {
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            Map<String, String> row = new TreeMap<>();
            JSON.readTree(line).forEachEntry((name, value) -> row.put(name, value.asText()));
            rows.add(row);
        }
        return rows;
    }
}
