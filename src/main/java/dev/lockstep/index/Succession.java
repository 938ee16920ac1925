package dev.lockstep.index;

import static dev.lockstep.scan.index.Elasticsearch.path;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lockstep.scan.index.Elasticsearch;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A new index that is to take another's place. No search sees it before {@link #swap}; closing it sooner deletes it. */
public final class Succession implements Closeable {
    private static final DateTimeFormatter SUFFIX =
            DateTimeFormatter.ofPattern("-yyyyMMdd-HHmmssSSS", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final List<String> INHERITED =
            List.of("index.number_of_shards", "index.number_of_replicas", "index.mapping.total_fields.limit");

    private final Target target;
    private final Target successor;
    private final Elasticsearch client;
    private boolean mayBeInUse;

    public Succession(Target target) throws IOException {
        this.target = target;
        ObjectNode definition = Mappings.definition(target.index());
        definition.remove("aliases");
        JsonNode settings = describe().settings();
        if (target.index().definition() == null) {
            INHERITED.stream()
                    .filter(settings::has)
                    .forEach(name -> definition.withObjectProperty("settings").set(name, settings.get(name)));
        }
        this.successor = target.successor(target.name() + SUFFIX.format(Instant.now()), definition.toString());
        this.client = new Elasticsearch(target.server());
    }

    /** Creates the new index, in place of one that a killed reindex left. The job finds it by its write alias. */
    public Target begin() throws IOException {
        try (Index index = new Index(successor)) {
            for (String abandoned : index.writeAliasHolders()) {
                client.call("DELETE", path(abandoned), null);
            }
            index.prepare();
            index.change(Map.of("index.hidden", "true", "index.refresh_interval", "-1"));
        }
        return successor;
    }

    /** Queries that pass over old documents which hold nothing but what the table has: reading them is slow. */
    public List<JsonNode> worthReading() throws IOException {
        if (target.index().dayField() != null) {
            return List.of();
        }
        ObjectNode query = Elasticsearch.JSON.createObjectNode();
        String flag = target.index().flagField();
        if (!target.flags()) {
            query.putObject("match_none");
        } else if (Mappings.findsNumbers(describe().mapping(), flag)) {
            query.withObject("/bool/must_not/term").put(flag, "1");
        } else {
            query.putObject("match_all");
        }
        return List.of(query);
    }

    /**
     * Moves the name and every alias in one step.
     *
     * @return the old index, unless it had the name itself and so had to go
     */
    public Optional<String> swap() throws IOException {
        Index.Description old = describe();
        boolean hadTheName = old.name().equals(target.name());
        ObjectNode aliases = old.aliases().deepCopy();
        if (Mappings.definition(target.index()).get("aliases") instanceof ObjectNode defined) {
            aliases.setAll(defined);
        }
        aliases.withObjectProperty(target.name());
        aliases.withObjectProperty(target.writeAlias()).put("is_hidden", true);

        ArrayNode actions = Elasticsearch.JSON.createArrayNode();
        action(actions, "remove", successor.name()).put("alias", successor.writeAlias());
        if (hadTheName) {
            action(actions, "remove_index", old.name());
        } else {
            old.aliases()
                    .fieldNames()
                    .forEachRemaining(
                            alias -> action(actions, "remove", old.name()).put("alias", alias));
        }
        aliases.properties()
                .forEach(alias -> action(actions, "add", successor.name())
                        .put("alias", alias.getKey())
                        .setAll((ObjectNode) alias.getValue()));
        try (Index index = new Index(successor)) {
            index.restoreSettings();
            index.refresh();
        }
        // A request that gets no answer may still be carried out.
        mayBeInUse = true;
        client.call("POST", "/_aliases", Map.of("actions", actions));
        return hadTheName ? Optional.empty() : Optional.of(old.name());
    }

    @Override
    public void close() throws IOException {
        try (client) {
            if (!mayBeInUse) {
                client.send("DELETE", path(successor.name()), null);
            }
        }
    }

    private Index.Description describe() throws IOException {
        try (Index index = new Index(target)) {
            return index.existing();
        }
    }

    private static ObjectNode action(ArrayNode actions, String kind, String index) {
        return actions.addObject().putObject(kind).put("index", index);
    }
}
