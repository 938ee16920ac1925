package dev.lockstep.job;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lockstep.config.Table;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Project;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Syncs each case's first file, stops, syncs its second from the saved state, and compares with the expected rows. */
class CasesIT {
    private static final Path CASES = Path.of("src/test/resources/cases");
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    @ParameterizedTest
    @ValueSource(ints = {7, 8})
    void everyCaseEndsWithItsExpectedRows(int version, @TempDir Path folder) throws IOException {
        Http server = new Http(version == 7 ? Servers.elasticsearch7() : Servers.elasticsearch());
        Project project = new Project(folder);
        Files.writeString(
                project.file(),
                Files.readString(CASES.resolve("pipeline.yaml"))
                        .replace("${ELASTICSEARCH_URL}", server.url())
                        .replace("${INDEX_PREFIX}", Servers.uniqueName("cases") + "-"));
        List<Table> tables = project.pipeline().tables();
        copyEvents("1.jsonl", tables, folder);
        project.sync(3);
        copyEvents("2.jsonl", tables, folder);
        project.sync(0);
        Cli.run("export", project.file(), "--to", folder.resolve("out"), "--format", "jsonl")
                .expect(0);
        List<JsonNode> letters = parse(Cli.run("dead-letters", "list", project.file(), "--json")
                .expect(0)
                .out());

        JsonNode allFacts = JSON.readTree(CASES.resolve("expected/tables.json").toFile());
        for (Table table : tables) {
            JsonNode facts = allFacts.get(table.name());
            List<List<String>> expected =
                    rows(table, parse(Files.readString(CASES.resolve("expected/" + table.name() + ".jsonl"))));
            assertThat(rows(table, exported(folder.resolve("out").resolve(table.name()))))
                    .as(table.name())
                    .containsExactlyInAnyOrderElementsOf(expected);
            assertThat(letters)
                    .as(table.name())
                    .filteredOn(letter -> letter.get("table").asText().equals(table.name()))
                    .hasSize(facts.get("deadLetters").asInt());
            Collection<JsonNode> documents =
                    server.documents(table.index().name()).values();
            assertThat(rows(
                            table,
                            documents.stream()
                                    .filter(document -> !isFlagged(document))
                                    .toList()))
                    .as(table.name())
                    .containsExactlyInAnyOrderElementsOf(expected);
            for (JsonNode flagged : facts.get("flagged")) {
                assertThat(documents)
                        .as("flagged %s", flagged)
                        .anyMatch(document -> isFlagged(document)
                                && document.equals(((ObjectNode) document.deepCopy()).setAll((ObjectNode) flagged)));
            }
            server.delete("/" + table.index().name());
        }
    }

    private static boolean isFlagged(JsonNode document) {
        return document.path("is_valid").asInt(1) == 0;
    }

    private static void copyEvents(String name, List<Table> tables, Path folder) throws IOException {
        for (Table table : tables) {
            Path from = CASES.resolve("events").resolve(table.name()).resolve(name);
            Path to = Files.createDirectories(folder.resolve("events").resolve(table.name()));
            if (Files.exists(from)) {
                Files.copy(from, to.resolve(name));
            }
        }
    }

    private static List<JsonNode> exported(Path folder) throws IOException {
        List<JsonNode> rows = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".jsonl")).toList()) {
                rows.addAll(parse(Files.readString(file)));
            }
        }
        return rows;
    }

    private static List<JsonNode> parse(String lines) throws IOException {
        return JSON.readerFor(JsonNode.class).<JsonNode>readValues(lines).readAll();
    }

    private static List<List<String>> rows(Table table, List<JsonNode> objects) {
        return objects.stream()
                .map(object -> table.schema().names().stream()
                        .map(name -> object.path(name).asText("NULL"))
                        .toList())
                .toList();
    }
}
