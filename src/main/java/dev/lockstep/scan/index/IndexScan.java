package dev.lockstep.scan.index;

import static dev.lockstep.scan.index.Elasticsearch.path;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lockstep.config.ElasticsearchSettings;
import dev.lockstep.config.IndexSettings;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import dev.lockstep.scan.Scan;
import dev.lockstep.scan.ScanSplit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The documents of an index as rows. Each shard is a slice, which is read at a point in time of its own. */
public final class IndexScan implements Scan {
    private final ElasticsearchSettings server;
    private final String name;
    private final @Nullable Layout layout;

    private record Layout(IndexSettings index, Schema schema) {}

    /** Any index or alias. Its columns are its mapping's fields; only whole numbers and booleans have a type. */
    public IndexScan(ElasticsearchSettings server, String name) {
        this.server = server;
        this.name = name;
        this.layout = null;
    }

    /** A table's index, with the columns' own names and without the flagged documents. */
    public IndexScan(ElasticsearchSettings server, IndexSettings index, Schema schema) {
        this.server = server;
        this.name = index.name();
        this.layout = new Layout(index, schema);
    }

    @Override
    public List<Column> columns() throws IOException {
        if (layout != null) {
            return layout.schema().columns();
        }
        Map<String, Column> columns = new LinkedHashMap<>();
        try (Elasticsearch client = new Elasticsearch(server)) {
            for (JsonNode index : describe(client)) {
                index.at("/mappings/properties").properties().stream()
                        .filter(field -> !field.getValue().path("type").asText().equals("alias"))
                        .forEach(field -> columns.putIfAbsent(
                                field.getKey(), new Column(field.getKey(), type(field.getValue()))));
            }
        }
        return List.copyOf(columns.values());
    }

    @Override
    public List<ScanSplit> splits(Schema wanted) throws IOException {
        if (layout == null) {
            return splits(new LiveRows(wanted, wanted.names(), null), List.of());
        }
        List<String> fields = new ArrayList<>();
        for (String column : wanted.names()) {
            fields.add(layout.index().fields().get(layout.schema().indexOf(column)));
        }
        return splits(new LiveRows(wanted, fields, layout.index()), List.of());
    }

    /** The pieces that give {@code rows} every document, flagged or not, that matches all the queries. */
    public List<ScanSplit> splits(DocumentRows rows, List<JsonNode> queries) throws IOException {
        List<ScanSplit> splits = new ArrayList<>();
        try (Elasticsearch client = new Elasticsearch(server)) {
            for (Map.Entry<String, JsonNode> index : describe(client).properties()) {
                Reply refreshed = client.send("POST", path(index.getKey()) + "/_refresh", null);
                // One who may only read sees what any search would.
                if (refreshed.status() != 403) {
                    refreshed.orStop("to refresh index " + name);
                }
                JsonNode filter = index.getValue().path("aliases").path(name).path("filter");
                ObjectNode query = Elasticsearch.JSON.createObjectNode();
                ArrayNode filters = query.putObject("bool").putArray("filter").addAll(queries);
                if (!filter.isMissingNode()) {
                    filters.add(filter);
                }
                int shards =
                        index.getValue().at("/settings/index/number_of_shards").asInt();
                for (int shard = 0; shard < shards; shard++) {
                    splits.add(new ShardSplit(
                            server, index.getKey(), shard, filters.isEmpty() ? null : query.toString(), rows));
                }
            }
        }
        return splits;
    }

    private JsonNode describe(Elasticsearch client) throws IOException {
        Reply reply = client.send("GET", path(name), null);
        if (reply.status() == 404) {
            throw new UsageException(client + " has no index " + name);
        }
        return reply.orStop("to describe index " + name);
    }

    /** A source keeps a number or a date as it was written, whatever the mapping makes of it. */
    private static ColumnType type(JsonNode field) {
        return switch (field.path("type").asText()) {
            case "long", "integer", "short", "byte" -> ColumnType.of(Kind.BIGINT);
            case "boolean" -> ColumnType.of(Kind.BOOLEAN);
            default -> ColumnType.STRING;
        };
    }
}
