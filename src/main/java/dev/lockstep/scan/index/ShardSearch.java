package dev.lockstep.scan.index;

import static dev.lockstep.scan.index.Elasticsearch.path;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.lockstep.model.StopException;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pages through one shard at a point in time. It fails rather than give fewer documents than the shard counted. */
final class ShardSearch implements Closeable {
    private static final String KEEP_ALIVE = "15m";
    private static final int MAX_PAGE_DOCUMENTS = 5000;
    private static final long PAGE_BYTES = 4 << 20;

    private final ShardSplit split;
    private final Elasticsearch client;
    private @Nullable String pointInTime;
    private boolean openSearch;
    private Iterator<StoredDocument> page = Collections.emptyIterator();
    private int pageDocuments = 50;
    private long lastSort;
    private long fetched;
    private long total;

    ShardSearch(ShardSplit split) {
        this.split = split;
        this.client = new Elasticsearch(split.server());
    }

    @Nullable
    StoredDocument next() throws IOException {
        if (pointInTime == null) {
            pointInTime = openPointInTime();
            fetch();
        } else if (!page.hasNext() && fetched < total) {
            fetch();
        }
        return page.hasNext() ? page.next() : null;
    }

    private String openPointInTime() throws IOException {
        String parameters = "?keep_alive=" + KEEP_ALIVE + "&preference=_shards:" + split.shard();
        Reply reply = client.send("POST", path(split.index()) + "/_pit" + parameters, null);
        openSearch = !reply.isOk() && reply.failure().reason().startsWith("no handler found");
        if (openSearch) {
            String request = "/_search/point_in_time" + parameters + "&allow_partial_pit_creation=false";
            reply = client.send("POST", path(split.index()) + request, null);
        }
        return reply.orStop("to read " + split.name())
                .path(openSearch ? "pit_id" : "id")
                .asText();
    }

    private void fetch() throws IOException {
        // No filter_path: with it the server writes each source anew, and rounds long decimals.
        Reply reply = client.send("POST", "/_search?allow_partial_search_results=false", search());
        if (!reply.isOk()) {
            throw new StopException("cannot read " + split.name() + ": " + reply.failure());
        }
        ObjectNode header = Elasticsearch.JSON.createObjectNode();
        List<StoredDocument> documents = StoredDocument.readAll(reply, "hits", header);
        pointInTime = header.path("pit_id").asText(pointInTime);
        JsonNode count = header.path("value");
        total = fetched == 0 ? count.asLong() : total;
        if (header.path("timed_out").asBoolean()
                || header.path("failed").asInt() > 0
                || (fetched == 0 && count.isMissingNode())
                || (documents.isEmpty() && fetched < total)) {
            throw new StopException("a search of " + split.name() + " gave only a part of its documents");
        }
        if (!documents.isEmpty()) {
            fetched += documents.size();
            lastSort = documents.get(documents.size() - 1).sort();
            pageDocuments = reply.itemsThatFit(PAGE_BYTES, documents.size(), MAX_PAGE_DOCUMENTS);
        }
        page = documents.iterator();
    }

    private ObjectNode search() {
        ObjectNode search = Elasticsearch.JSON
                .createObjectNode()
                .put("size", pageDocuments)
                .put("version", true)
                .put("track_total_hits", fetched == 0);
        search.putObject("pit").put("id", pointInTime).put("keep_alive", KEEP_ALIVE);
        search.putArray("sort").add(openSearch ? "_doc" : "_shard_doc");
        if (fetched > 0) {
            search.putArray("search_after").add(lastSort);
        }
        return split.query() == null ? search : search.putRawValue("query", new RawValue(split.query()));
    }

    @Override
    public void close() throws IOException {
        try (client) {
            if (pointInTime != null) {
                client.send(
                        "DELETE",
                        openSearch ? "/_search/point_in_time" : "/_pit",
                        openSearch ? Map.of("pit_id", List.of(pointInTime)) : Map.of("id", pointInTime));
            }
        }
    }
}
