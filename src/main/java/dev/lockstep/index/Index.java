package dev.lockstep.index;

import static dev.lockstep.scan.index.Elasticsearch.path;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.StopException;
import dev.lockstep.model.UsageException;
import dev.lockstep.scan.index.DocumentIds;
import dev.lockstep.scan.index.Elasticsearch;
import dev.lockstep.scan.index.Failure;
import dev.lockstep.scan.index.Reply;
import dev.lockstep.scan.index.StoredDocument;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Administers one index: its mapping, its write alias, and settings that are changed for a while. */
public final class Index implements Closeable {
    /** The key in the mapping's {@code _meta} that holds the settings to go back to. */
    private static final String ORIGINALS = "lockstep_restore";

    private final Target target;
    private final Elasticsearch client;

    /** @param name the concrete index, also when the user's name is an alias */
    public record Description(String name, JsonNode aliases, JsonNode mapping, JsonNode settings) {}

    public Index(Target target) {
        this.target = target;
        this.client = new Elasticsearch(target.server());
    }

    public Optional<Description> describe() throws IOException {
        Reply reply = client.send("GET", path(target.name()) + "?flat_settings=true", null);
        if (reply.status() == 404) {
            return Optional.empty();
        }
        JsonNode indexes = reply.orStop("to describe index " + target.name());
        if (indexes.size() != 1) {
            throw new UsageException(
                    target.name() + " names " + indexes.size() + " indexes, but a table's documents have to be in one");
        }
        Map.Entry<String, JsonNode> only = indexes.properties().iterator().next();
        JsonNode index = only.getValue();
        return Optional.of(
                new Description(only.getKey(), index.path("aliases"), index.path("mappings"), index.path("settings")));
    }

    /**
     * Creates the index if need be, and returns whether it did. Then it restores settings that a killed command left
     * changed, adds the fields that the mapping lacks, and points the write alias at it.
     */
    public boolean prepare() throws IOException {
        Optional<Description> found = describe();
        if (found.isEmpty()) {
            create();
        }
        Description index = found.isPresent() ? found.get() : existing();
        Mappings.check(target, index.mapping());
        restoreSettings(index);
        Map<String, Object> missing = Mappings.missing(target, index.mapping());
        if (!missing.isEmpty()) {
            define("/_mapping", Map.of("properties", missing));
        }
        if (!index.aliases().has(target.writeAlias())) {
            moveWriteAlias(index.name());
        }
        return found.isEmpty();
    }

    /** Turns refreshes off, and replicas too if the index is empty, so that no search depends on them. */
    public void startLoad() throws IOException {
        Map<String, String> settings = new HashMap<>(Map.of("index.refresh_interval", "-1"));
        refresh();
        if (client.call("GET", path(target.name()) + "/_count", null)
                        .path("count")
                        .asLong()
                == 0) {
            settings.put("index.number_of_replicas", "0");
        }
        change(settings);
    }

    /** Changes settings until {@link #restoreSettings}. The index itself remembers what they were. */
    public void change(Map<String, String> settings) throws IOException {
        Description index = existing();
        ObjectNode meta = meta(index);
        ObjectNode originals = meta.withObjectProperty(ORIGINALS);
        settings.keySet()
                .forEach(name -> originals.putIfAbsent(name, index.settings().get(name)));
        client.call("PUT", path(index.name()) + "/_mapping", Map.of("_meta", meta));
        client.call("PUT", path(index.name()) + "/_settings", settings);
    }

    public void restoreSettings() throws IOException {
        restoreSettings(existing());
    }

    public void refresh() throws IOException {
        client.call("POST", path(target.name()) + "/_refresh", null);
    }

    /** The key's document now. */
    public Optional<StoredDocument> document(RowKey key) throws IOException {
        Reply reply =
                client.send("POST", path(existing().name()) + "/_mget", Map.of("ids", List.of(DocumentIds.text(key))));
        if (!reply.isOk()) {
            throw unreadable(reply.failure());
        }
        StoredDocument stored = StoredDocument.readAll(reply, "docs", Elasticsearch.JSON.createObjectNode())
                .get(0);
        if (stored.failure() != null) {
            throw unreadable(stored.failure());
        }
        return stored.source() == null ? Optional.empty() : Optional.of(stored);
    }

    private StopException unreadable(Failure failure) {
        return new StopException("cannot read index " + target.name() + ": " + failure);
    }

    public Description existing() throws IOException {
        return describe().orElseThrow(target::missing);
    }

    private void restoreSettings(Description index) throws IOException {
        ObjectNode meta = meta(index);
        JsonNode originals = meta.remove(ORIGINALS);
        if (originals != null) {
            client.call("PUT", path(index.name()) + "/_settings", originals);
            client.call("PUT", path(index.name()) + "/_mapping", Map.of("_meta", meta));
        }
    }

    /** Our fields are added afterwards, so that an index template has its say first. */
    private void create() throws IOException {
        ObjectNode definition = Mappings.definition(target.index());
        Mappings.check(target, definition.path("mappings"));
        int fields = 2 * target.schema().size() + 100;
        if (target.index().definition() == null && fields > 1000) {
            definition.putObject("settings").put("index.mapping.total_fields.limit", fields);
        }
        define("", definition);
    }

    private void define(String part, Object body) throws IOException {
        Reply reply = client.send("PUT", path(target.name()) + part, body);
        if (reply.status() == 400) {
            throw new UsageException("Elasticsearch refused the name, settings or mapping of index " + target.name()
                    + ": " + reply.failure().withReason());
        }
        reply.orStop("to set up index " + target.name());
    }

    List<String> writeAliasHolders() throws IOException {
        Reply holders = client.send("GET", "/_alias" + target.writePath(), null);
        return holders.status() == 404
                ? List.of()
                : ImmutableList.copyOf(holders.orStop("to list aliases").fieldNames());
    }

    /** It is hidden, so that a search with a wildcard does not meet it. */
    private void moveWriteAlias(String index) throws IOException {
        String alias = target.writeAlias();
        List<Object> actions = new ArrayList<>();
        writeAliasHolders().forEach(holder -> actions.add(Map.of("remove", Map.of("index", holder, "alias", alias))));
        actions.add(Map.of("add", Map.of("index", index, "alias", alias, "is_hidden", true)));
        client.call("POST", "/_aliases", Map.of("actions", actions));
    }

    private static ObjectNode meta(Description index) {
        return index.mapping().get("_meta") instanceof ObjectNode meta
                ? meta.deepCopy()
                : Elasticsearch.JSON.createObjectNode();
    }

    @Override
    public void close() throws IOException {
        client.close();
    }
}
