package dev.lockstep.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.config.IndexSettings.OnDelete;
import dev.lockstep.model.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a table's {@code index}. */
final class IndexSection {
    private static final int MAX_NAME_BYTES = 255;
    private static final Set<String> METADATA_FIELDS = Set.of(
            "_id",
            "_index",
            "_type",
            "_source",
            "_routing",
            "_version",
            "_seq_no",
            "_primary_term",
            "_field_names",
            "_ignored",
            "_tier",
            "_doc_count",
            "_nested_path");

    private IndexSection() {}

    static IndexSettings read(Setting setting, Schema schema) {
        Section index = setting.section("name", "on-delete", "fields", "flag-field", "day-field", "definition");
        OnDelete onDelete = index.optional("on-delete")
                .map(choice -> choice.choice(OnDelete.class))
                .orElse(OnDelete.FLAG);
        List<String> fields = fields(index, schema);
        String flagField = index.optional("flag-field").map(Setting::text).orElse("is_valid");
        Optional<String> dayField = index.optional("day-field").map(Setting::text);

        Map<String, String> fieldByOwner = new LinkedHashMap<>();
        for (int column = 0; column < schema.size(); column++) {
            fieldByOwner.put("column " + schema.name(column), fields.get(column));
        }
        if (onDelete == OnDelete.FLAG) {
            fieldByOwner.put("the flag-field", flagField);
        } else if (index.optional("flag-field").isPresent()) {
            throw index.required("flag-field").mistake("has no use with on-delete: remove");
        }
        dayField.ifPresent(field -> fieldByOwner.put("the day-field", field));
        requireUsable(fieldByOwner, setting);

        return new IndexSettings(
                name(index.required("name")),
                onDelete,
                fields,
                flagField,
                dayField.orElse(null),
                index.optional("definition").map(IndexSection::definition).orElse(null));
    }

    private static String name(Setting setting) {
        String name = setting.text();
        if (!name.matches("(?![-_+]|\\.\\.?$)[^\\\\/*?\"<>|,#:\\s\\p{Cntrl}]+")
                || !name.equals(name.toLowerCase(Locale.ROOT))
                || name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
            throw setting.mistake("'" + name + "' is no index name: it has to be in lower case, of at most "
                    + MAX_NAME_BYTES + " bytes, without spaces or \\ / * ? \" < > | , # : and not start with - _ +");
        }
        return name;
    }

    private static List<String> fields(Section index, Schema schema) {
        List<String> fields = new ArrayList<>(schema.names());
        Set<Integer> renamed = new HashSet<>();
        index.optional("fields")
                .ifPresent(given -> given.section().entries().forEach((name, field) -> {
                    int column = SchemaSections.indexOf(name, field, schema);
                    if (!renamed.add(column)) {
                        throw field.mistake("is given twice");
                    }
                    fields.set(column, field.text());
                }));
        return List.copyOf(fields);
    }

    private static void requireUsable(Map<String, String> fieldByOwner, Setting index) {
        String advice = "; choose another name under fields, flag-field or day-field";
        fieldByOwner.forEach((owner, field) -> {
            if (METADATA_FIELDS.contains(field) || ("." + field + ".").contains("..")) {
                throw index.mistake("Elasticsearch refuses the field '" + field + "' of " + owner + advice);
            }
            fieldByOwner.forEach((otherOwner, other) -> {
                // To Elasticsearch, a.b makes a an object.
                if (!owner.equals(otherOwner) && (other + ".").startsWith(field + ".")) {
                    throw index.mistake(owner + " and " + otherOwner + " both need the field '" + field + "'" + advice);
                }
            });
        });
    }

    private static String definition(Setting file) {
        String json = file.fileContent();
        try {
            ObjectMapper mapper = new ObjectMapper()
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
            if (!mapper.readTree(json).isObject()) {
                throw file.mistake(file.localFile() + " has to hold a JSON object with settings and mappings");
            }
            return json;
        } catch (JsonProcessingException e) {
            throw file.mistake(file.localFile() + " is not valid JSON"
                    + (e.getLocation() == null
                            ? ""
                            : " at line " + e.getLocation().getLineNr()));
        }
    }
}
