package dev.lockstep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lockstep.demo.ExamplePipeline;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Servers;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A new index for one run, the same for both sides, with the fields of the table's example. */
final class Index implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Lab lab;
    private final Http http;
    private final String name = Servers.uniqueName("benchmark");
    private final JsonNode example;
    private final List<String> fields;
    private final ObjectNode definition;

    Index(Lab lab, SampleTable table) throws IOException {
        this.lab = lab;
        http = lab.http();
        example = ExamplePipeline.settings(table).get("index");
        fields = table.columns().stream()
                .map(column -> example.path("fields").path(column).asText(column))
                .toList();
        definition = example.has("definition")
                ? (ObjectNode) JSON.readTree(new File(example.get("definition").asText()))
                : keywords(table);
        definition.putObject("settings").put("number_of_shards", Lab.WIDTH).put("number_of_replicas", 0);
        http.put("/" + name, definition.toString());
    }

    String name() {
        return name;
    }

    String definition() {
        return definition.toString();
    }

    /** Each column's field. */
    List<String> fields() {
        return fields;
    }

    String flagField() {
        return example.get("flag-field").asText();
    }

    /** The day field, if the example has one. */
    List<String> dayFields() {
        return example.findValuesAsText("day-field");
    }

    void check(Digest live, Digest flagged) {
        http.post("/" + name + "/_refresh", "");
        assertThat(count("*:*")).as("documents").isEqualTo(live.rows() + flagged.rows());
        assertThat(count(flagField() + ":0")).as("flagged documents").isEqualTo(flagged.rows());
        if (lab.options().countsOnly) {
            return;
        }
        Map<String, Digest> byFlag = new ConcurrentHashMap<>();
        IntStream.range(0, Lab.WIDTH)
                .parallel()
                .forEach(shard -> http.scroll(
                        "/" + name + "/_search?preference=_shards:" + shard,
                        (id, source) ->
                                byFlag.merge(source.path(flagField()).asText("1"), digest(source), Digest::plus)));
        assertThat(byFlag.getOrDefault("1", Digest.EMPTY)).as("live documents").isEqualTo(live);
        assertThat(byFlag.getOrDefault("0", Digest.EMPTY))
                .as("flagged documents")
                .isEqualTo(flagged);
    }

    /** After a reindex the name is an alias, which cannot be deleted. */
    @Override
    public void close() {
        http.get("/" + name + "/_alias").fieldNames().forEachRemaining(index -> http.delete("/" + index));
    }

    private Digest digest(JsonNode source) {
        List<String> row = new ArrayList<>(fields.size());
        fields.forEach(
                field -> row.add(source.hasNonNull(field) ? source.get(field).asText() : null));
        return Digest.ofRow(row);
    }

    private long count(String query) {
        return http.get("/" + name + "/_count?q=" + query).get("count").asLong();
    }

    private ObjectNode keywords(SampleTable table) {
        ObjectNode generated = JSON.createObjectNode();
        ObjectNode properties = generated.withObject("/mappings/properties");
        for (int column = 0; column < fields.size(); column++) {
            properties.putObject(fields.get(column)).put("type", table.isBigint(column) ? "long" : "keyword");
        }
        properties.putObject(flagField()).put("type", "byte");
        return generated;
    }
}
