package dev.lockstep.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.lockstep.demo.events.SampleTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A pipeline file put together from the tables under {@code examples}. */
public final class ExamplePipeline {
    private static final YAMLMapper YAML = new YAMLMapper();

    private final ObjectNode root = YAML.createObjectNode();

    public ExamplePipeline(String name, String kafka, String elasticsearch) {
        root.put("name", name).put("work-dir", "work");
        root.putObject("kafka").put("bootstrap-servers", kafka);
        root.putObject("elasticsearch").put("url", elasticsearch);
    }

    /** Where Lockstep is installed or checked out. */
    public static Path home() {
        return Path.of(System.getProperty("lockstep.home", "")).toAbsolutePath();
    }

    /** A table's settings as its example has them. */
    public static ObjectNode settings(SampleTable table) throws IOException {
        Path example = home().resolve("examples").resolve(table.example());
        ObjectNode settings = YAML.readTree(example.toFile()).withObject("/tables/" + table.tableName());
        ObjectNode index = settings.withObject("index");
        if (index.has("definition")) {
            index.put(
                    "definition",
                    example.resolveSibling(index.get("definition").asText()).toString());
        }
        return settings;
    }

    public ObjectNode root() {
        return root;
    }

    /** Adds a table under this name, and gives its settings for further changes. */
    public ObjectNode add(SampleTable table, String name) throws IOException {
        ObjectNode settings = settings(table);
        root.withObject("tables").set(name, settings);
        return settings;
    }

    public Path write(Path folder) throws IOException {
        return Files.writeString(folder.resolve("pipeline.yaml"), YAML.writeValueAsString(root));
    }
}
