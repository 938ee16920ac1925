package dev.lockstep.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lockstep.testing.Http;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** New documents that are on their way, and how long each took until a real-time GET found it. */
final class Probes {
    private final Http http;
    private final String index;
    private final Map<String, Long> sentAt = new ConcurrentHashMap<>();
    private final List<Double> delayMillis = new ArrayList<>();

    Probes(Http http, String index) {
        this.http = http;
        this.index = index;
    }

    void expect(String id, long sentNanos) {
        sentAt.put(id, sentNanos);
    }

    boolean arePending() {
        return !sentAt.isEmpty();
    }

    void poll() {
        if (!arePending()) {
            return;
        }
        ObjectNode request = JsonNodeFactory.instance.objectNode();
        sentAt.keySet().forEach(request.putArray("ids")::add);
        JsonNode reply = http.post("/" + index + "/_mget?_source=false", request.toString());
        long now = System.nanoTime();
        for (JsonNode document : reply.get("docs")) {
            if (document.path("found").asBoolean()) {
                delayMillis.add((now - sentAt.remove(document.get("_id").asText())) / 1e6);
            }
        }
    }

    List<Double> delayMillis() {
        return delayMillis;
    }
}
