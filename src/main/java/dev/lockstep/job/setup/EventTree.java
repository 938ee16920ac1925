package dev.lockstep.job.setup;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.collect.ImmutableList;
import dev.lockstep.config.EventSettings.Format;
import dev.lockstep.format.Event;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sampled event of a table whose columns and format need not be known. What it lacks is a missing node. */
record EventTree(JsonNode key, JsonNode schema, JsonNode payload) {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    /** The events that hold a row. */
    static List<EventTree> of(Samples samples) {
        return samples.events().stream()
                .map(EventTree::of)
                .filter(event -> !event.rows().isEmpty())
                .toList();
    }

    private static EventTree of(Event event) {
        JsonNode value = parse(event.value());
        return new EventTree(
                unwrap(parse(event.key())),
                isWrapped(value) ? value.path("schema") : MissingNode.getInstance(),
                unwrap(value));
    }

    Format format() {
        if (payload.has("op") && (payload.has("after") || payload.has("before") || payload.has("source"))) {
            return Format.DEBEZIUM;
        }
        if (payload.has("type") && payload.has("database") && payload.has("table")) {
            return payload.has("isDdl") || payload.path("data").isArray() ? Format.CANAL : Format.MAXWELL;
        }
        return Format.FLAT;
    }

    /** False for a bare row, which a data file could hold too. */
    boolean isSurelyAnEvent() {
        return format() != Format.FLAT
                || !key.isMissingNode()
                || !schema.isMissingNode()
                || payload.has("__deleted")
                || payload.has("__op");
    }

    List<JsonNode> rows() {
        List<JsonNode> rows = switch (format()) {
            case DEBEZIUM -> List.of(payload.path("after"));
            case CANAL -> ImmutableList.copyOf(payload.path("data"));
            case MAXWELL -> List.of(payload.path("data"));
            case FLAT -> List.of(payload);
        };
        return rows.stream().filter(JsonNode::isObject).toList();
    }

    /** The Connect schema of each of the row's fields. */
    JsonNode fields() {
        return format() != Format.DEBEZIUM
                ? schema.path("fields")
                : schema.path("fields")
                        .valueStream()
                        .filter(field -> field.path("field").asText().equals("after"))
                        .findFirst()
                        .orElse(MissingNode.getInstance())
                        .path("fields");
    }

    /** As {@code changes.source-table} spells it. */
    Optional<String> table() {
        List<JsonNode> parts = switch (format()) {
            case DEBEZIUM ->
                List.of(
                        payload.at("/source/schema").isTextual()
                                ? payload.at("/source/schema")
                                : payload.at("/source/db"),
                        payload.at("/source/table"));
            case CANAL, MAXWELL -> List.of(payload.path("database"), payload.path("table"));
            case FLAT -> List.of(payload.path("__db"), payload.path("__table"));
        };
        return parts.get(1).isTextual()
                ? Optional.of((parts.get(0).isTextual() ? parts.get(0).asText() + "." : "")
                        + parts.get(1).asText())
                : Optional.empty();
    }

    /** The key columns that the event names, if any. */
    List<String> keyNames() {
        Stream<String> listed = Stream.of("pkNames", "primary_key_columns")
                .flatMap(list -> payload.path(list).valueStream())
                .map(JsonNode::asText);
        Stream<String> inKey = ImmutableList.copyOf(key.fieldNames()).stream();
        // Maxwell's record key holds the database, the table and "pk.<column>".
        Stream<String> fromKey = format() == Format.MAXWELL
                ? inKey.filter(name -> name.startsWith("pk.")).map(name -> name.substring("pk.".length()))
                : inKey.filter(name -> rows().get(0).has(name));
        return Stream.concat(format() == Format.FLAT ? Stream.empty() : listed, fromKey)
                .distinct()
                .toList();
    }

    private static boolean isWrapped(JsonNode json) {
        return json.size() == 2 && json.has("schema") && json.has("payload");
    }

    private static JsonNode unwrap(JsonNode json) {
        return isWrapped(json) ? json.path("payload") : json;
    }

    private static JsonNode parse(byte @Nullable [] bytes) {
        try {
            return bytes == null ? MissingNode.getInstance() : JSON.readTree(bytes);
        } catch (IOException e) {
            // The decoder says what is wrong with it.
            return MissingNode.getInstance();
        }
    }
}
