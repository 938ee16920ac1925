package dev.lockstep.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Write;
import dev.lockstep.scan.index.DocumentIds;
import dev.lockstep.scan.index.Elasticsearch;
import dev.lockstep.scan.index.Reply;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How an index, or the definition of one that is yet to be created, suits a table. Nothing is written.
 *
 * @param conflicts fields that refuse the column's values
 * @param losses fields that take them, but cannot search for all of them
 */
public record IndexFit(boolean exists, List<String> missingRights, List<String> conflicts, List<String> losses) {
    private static final Set<String> TEXT =
            Set.of("keyword", "text", "wildcard", "match_only_text", "search_as_you_type");
    private static final List<String> WHOLE = List.of("byte", "short", "integer", "long");
    private static final Set<String> FRACTIONS = Set.of("half_float", "float", "double", "scaled_float");

    public static IndexFit of(Target target) throws IOException {
        Optional<Index.Description> found;
        try (Index index = new Index(target)) {
            found = index.describe();
        }
        JsonNode mapping = found.map(Index.Description::mapping)
                .orElseGet(() -> Mappings.definition(target.index()).path("mappings"));
        Mappings.check(target, mapping);
        IndexFit check = new IndexFit(found.isPresent(), missingRights(target), new ArrayList<>(), new ArrayList<>());
        for (int column = 0; column < target.schema().size(); column++) {
            String field = target.index().fields().get(column);
            JsonNode mapped = Mappings.field(mapping, field);
            if (!mapped.isMissingNode()) {
                check.compare(
                        field,
                        mapped.path("type").asText("object"),
                        target.schema().type(column).kind());
            }
        }
        return check;
    }

    /** The id and the document that a write becomes. */
    public static String document(Target target, Write write) throws IOException {
        return DocumentIds.text(write.key()) + " " + new String(new Documents(target).bytes(Edit.of(write)), UTF_8);
    }

    private void compare(String field, String type, Kind kind) {
        if (TEXT.contains(type)) {
            return;
        }
        boolean number = WHOLE.contains(type) || FRACTIONS.contains(type) || type.equals("unsigned_long");
        String finding = "field " + field + " is mapped as " + type + " and its column is " + kind;
        boolean takes = switch (kind) {
            case STRING -> !Set.of("object", "nested", "flattened").contains(type);
            case BOOLEAN -> type.equals("boolean");
            case INT, BIGINT -> number || type.equals("date");
            case FLOAT, DOUBLE, DECIMAL -> number;
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> type.startsWith("date");
            case BYTES -> type.equals("binary");
        };
        if (!takes) {
            conflicts.add(finding + ", so documents will be refused. Map it anew with `lockstep reindex`,"
                    + " or name another field under index.fields");
        } else if (kind == Kind.STRING || (WHOLE.contains(type) && !holdsEvery(type, kind))) {
            losses.add(finding + ", so some values may be refused or cut in searches");
        }
    }

    private static boolean holdsEvery(String wholeType, Kind kind) {
        return (kind == Kind.INT && wholeType.equals("integer"))
                || ((kind == Kind.INT || kind == Kind.BIGINT) && wholeType.equals("long"));
    }

    /** None where the server has no such question, as without security and in OpenSearch. */
    private static List<String> missingRights(Target target) throws IOException {
        Map<String, Object> wanted = Map.of(
                "names", List.of(target.name(), target.writeAlias()), "privileges", List.of("read", "write", "manage"));
        try (Elasticsearch client = new Elasticsearch(target.server())) {
            Reply reply = client.send("POST", "/_security/user/_has_privileges", Map.of("index", List.of(wanted)));
            return !reply.isOk()
                    ? List.of()
                    : reply.orStop("to list privileges")
                            .path("index")
                            .valueStream()
                            .flatMap(JsonNode::propertyStream)
                            .filter(privilege -> !privilege.getValue().asBoolean())
                            .map(Map.Entry::getKey)
                            .distinct()
                            .toList();
        }
    }
}
