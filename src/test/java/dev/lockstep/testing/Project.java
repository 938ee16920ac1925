package dev.lockstep.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.cli.PipelineCommand;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A user's folder with a pipeline file. Its work-dir is {@code work}, and event files go into {@code events}. */
public record Project(Path folder) {
    public Path file() {
        return folder.resolve("pipeline.yaml");
    }

    /** Writes the pipeline file with the test servers, and these lines under {@code tables}. */
    public Project tables(String tables) throws IOException {
        return write("", tables);
    }

    public Project write(String settings, String tables) throws IOException {
        Files.createDirectories(folder.resolve("events"));
        Files.writeString(
                file(),
                "name: test\nwork-dir: work\n" + settings + "\n"
                        + (tables.contains("topic:") ? "kafka: {bootstrap-servers: '" + Servers.kafka() + "'}\n" : "")
                        + (tables.contains("index:") ? "elasticsearch: {url: '" + Servers.elasticsearch() + "'}\n" : "")
                        + "tables:\n" + tables.indent(2));
        return this;
    }

    public Pipeline pipeline() {
        return PipelineCommand.load(file());
    }

    public Table table() {
        return pipeline().tables().get(0);
    }

    public void append(String file, String... lines) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.write(folder.resolve(file), List.of(lines), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    /** Runs until caught up, and gives the counts by table. */
    public JsonNode sync(int expectedExit) throws IOException {
        return new ObjectMapper()
                .readTree(Cli.run("run", file(), "--until-caught-up", "--json")
                        .expect(expectedExit)
                        .out())
                .get("tables");
    }

    /** One column of the plain snapshot by {@code id}, as DuckDB reads it. */
    public Map<String, String> snapshot(String table, String column) {
        Map<String, String> values = new TreeMap<>();
        Duck.forEach(
                "select id, " + column + " as value from " + Duck.parquet(folder.resolve("work/parquet/" + table)),
                row -> values.merge(
                        String.valueOf(row.get("id")), String.valueOf(row.get("value")), (first, second) -> "twice"));
        return values;
    }

    /** One field of the documents that are not flagged, by {@code _id}. */
    public static Map<String, String> index(String index, String field) {
        Map<String, String> values = new TreeMap<>();
        new Http(Servers.elasticsearch()).forEachDocument(index, (id, document) -> {
            if (document.path("is_valid").asInt(1) == 1) {
                values.put(id, document.path(field).asText("null"));
            }
        });
        return values;
    }
}
