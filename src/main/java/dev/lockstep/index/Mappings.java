package dev.lockstep.index;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.lockstep.config.IndexSettings;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import dev.lockstep.scan.index.Elasticsearch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The fields that an index needs for a table. */
final class Mappings {
    /** A term holds 32,766 bytes, and a character takes up to four. A longer value is kept, but not indexed. */
    private static final Map<String, Object> KEYWORD = Map.of("type", "keyword", "ignore_above", 8191);

    private static final Map<String, Object> TEXT =
            Map.of("type", "text", "fields", Map.of("keyword", Map.of("type", "keyword", "ignore_above", 256)));

    private Mappings() {}

    /** The user's settings and mappings, or none. */
    static ObjectNode definition(IndexSettings index) {
        try {
            return Elasticsearch.JSON.readValue(
                    index.definition() == null ? "{}" : index.definition(), ObjectNode.class);
        } catch (JsonProcessingException e) {
            throw new UsageException(
                    "the definition of index " + index.name() + " is not a JSON object: " + e.getOriginalMessage(), e);
        }
    }

    /** The fields that a mapping lacks: the definition's own, and ours unless it has a rule for unlisted fields. */
    static Map<String, Object> missing(Target target, JsonNode mapping) {
        JsonNode defined = definition(target.index()).path("mappings");
        Map<String, Object> wanted = new LinkedHashMap<>();
        if (!defined.path("dynamic").asText().equals("false") && !defined.has("dynamic_templates")) {
            wanted.putAll(generated(target));
        }
        defined.path("properties").properties().forEach(field -> wanted.put(field.getKey(), field.getValue()));
        wanted.keySet().removeIf(name -> !field(mapping, name).isMissingNode());
        return wanted;
    }

    /** Refuses a mapping under which deletes could not be flagged, or documents not be checked. */
    static void check(Target target, JsonNode mapping) {
        if (!mapping.path("_source").path("enabled").asBoolean(true)) {
            throw new UsageException("index " + target.name() + " has _source turned off, and Lockstep needs it");
        }
        String flag = target.index().flagField();
        if (target.flags() && field(mapping, flag).path("type").asText().equals("boolean")) {
            throw new UsageException("field " + flag + " of index " + target.name()
                    + " is a boolean, but the flag is 1 or 0. Name another flag field, or map it as a keyword");
        }
    }

    /** Whether a term query can tell one whole number in this field from another. */
    static boolean findsNumbers(JsonNode mapping, String name) {
        JsonNode field = field(mapping, name);
        return field.path("index").asBoolean(true)
                && List.of("byte", "short", "integer", "long", "keyword")
                        .contains(field.path("type").asText());
    }

    static JsonNode field(JsonNode mapping, String name) {
        JsonNode field = mapping;
        for (String part : Splitter.on('.').split(name)) {
            field = field.path("properties").path(part);
        }
        return field.isMissingNode() ? mapping.path("properties").path(name) : field;
    }

    private static Map<String, Object> generated(Target target) {
        Map<String, Object> fields = new LinkedHashMap<>();
        for (int column = 0; column < target.schema().size(); column++) {
            fields.put(target.index().fields().get(column), of(target.schema(), column));
        }
        if (target.flags()) {
            fields.put(target.index().flagField(), Map.of("type", "byte"));
        }
        if (target.index().dayField() != null) {
            fields.put(target.index().dayField(), lenient("date"));
        }
        return fields;
    }

    /** Numbers take the widest type, because a field's type cannot follow when its column is widened. */
    private static Map<String, Object> of(Schema schema, int column) {
        return switch (schema.type(column).kind()) {
            case STRING -> schema.key().contains(column) ? KEYWORD : TEXT;
            case BOOLEAN -> Map.of("type", "boolean");
            case INT, BIGINT -> lenient("long");
            case FLOAT, DOUBLE, DECIMAL -> lenient("double");
            case DATE, TIMESTAMP, TIMESTAMPTZ -> lenient("date");
            case TIME -> KEYWORD;
            case BYTES -> Map.of("type", "binary");
        };
    }

    /** NaN or the year 200000 is kept in the document, though no search finds it. */
    private static Map<String, Object> lenient(String type) {
        return Map.of("type", type, "ignore_malformed", true);
    }
}
