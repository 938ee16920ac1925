package dev.lockstep.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** JSON calls to the Elasticsearch at a URL, independent of Lockstep's own client. Paths start with a slash. */
public record Http(String url) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    public record Reply(int status, JsonNode body) {
        public JsonNode ok() {
            assertThat(status).as("status of %s", body).isBetween(200, 299);
            return body;
        }
    }

    public JsonNode get(String path) {
        return call("GET", path, "").ok();
    }

    public JsonNode put(String path, String body) {
        return call("PUT", path, body).ok();
    }

    public JsonNode post(String path, String body) {
        return call("POST", path, body).ok();
    }

    public JsonNode delete(String path) {
        return call("DELETE", path, "").ok();
    }

    public Reply call(String method, String path, String body) {
        return call(method, path, body.getBytes(UTF_8));
    }

    public Reply call(String method, String path, byte[] body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + path))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        HttpResponse<byte[]> response = CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
                .join();
        try {
            return new Reply(response.statusCode(), JSON.readTree(response.body()));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A document's source, by a real-time GET. */
    public Optional<JsonNode> document(String index, String id) {
        String path = "/" + index + "/_doc/" + URLEncoder.encode(id, UTF_8).replace("+", "%20");
        Reply reply = call("GET", path, "");
        return reply.status() == 404 ? Optional.empty() : Optional.of(reply.ok().get("_source"));
    }

    /** Every document's source by id, after a refresh. */
    public Map<String, JsonNode> documents(String index) {
        Map<String, JsonNode> documents = new TreeMap<>();
        forEachDocument(index, documents::put);
        return documents;
    }

    public void forEachDocument(String index, BiConsumer<String, JsonNode> action) {
        post("/" + index + "/_refresh", "");
        scroll("/" + index + "/_search?q=*:*", action);
    }

    /** Gives the id and source of every hit of a search, whose path has a query string. */
    public void scroll(String search, BiConsumer<String, JsonNode> action) {
        JsonNode page = get(search + "&scroll=5m&size=2000&sort=_doc");
        while (!page.at("/hits/hits").isEmpty()) {
            page.at("/hits/hits").forEach(hit -> action.accept(hit.get("_id").asText(), hit.get("_source")));
            page = post("/_search/scroll", "{\"scroll\":\"5m\",\"scroll_id\":" + page.get("_scroll_id") + "}");
        }
        call("DELETE", "/_search/scroll", "{\"scroll_id\":" + page.get("_scroll_id") + "}")
                .ok();
    }

    /** The statistics of an index's primary shards. */
    public JsonNode stats(String index) {
        return get("/" + index + "/_stats").at("/_all/primaries");
    }

    /** How many index and delete operations the index has carried out. */
    public long writes(String index) {
        JsonNode indexing = stats(index).get("indexing");
        return indexing.get("index_total").asLong()
                + indexing.get("delete_total").asLong();
    }
}
