package dev.lockstep.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.lockstep.scan.index.Elasticsearch;
import dev.lockstep.scan.index.Failure;
import dev.lockstep.scan.index.Reply;
import dev.lockstep.scan.index.StoredDocument;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reads documents by id in real time, a few megabytes a request. Not thread-safe. */
final class MultiGet {
    private static final int MAX_DOCUMENTS = 4000;
    private static final long REPLY_BYTES = 2 << 20;

    private final Target target;
    private final Patience patience;
    private int documents = 100;

    MultiGet(Target target, Patience patience) {
        this.target = target;
        this.patience = patience;
    }

    /** What the index holds for the first edits, at least one, in their order. */
    List<StoredDocument> head(Collection<Edit> edits) throws IOException {
        while (true) {
            List<Map<String, String>> ids =
                    edits.stream().limit(documents).map(MultiGet::address).toList();
            Reply reply =
                    patience.send(Elasticsearch.request("POST", target.writePath() + "/_mget", Map.of("docs", ids)));
            if (reply != null && reply.isOk()) {
                List<StoredDocument> found = read(reply);
                if (isWhole(found, ids.size())) {
                    patience.succeeded();
                    documents = reply.itemsThatFit(REPLY_BYTES, ids.size(), MAX_DOCUMENTS);
                    return found;
                }
            } else if (reply != null && ids.size() == 1) {
                throw patience.refused(reply.failure());
            } else {
                documents = Math.max(1, ids.size() / 2);
            }
        }
    }

    private boolean isWhole(List<StoredDocument> found, int expected) throws IOException {
        if (found.size() != expected) {
            patience.pauseAfterUnreadableAnswer();
            return false;
        }
        Optional<Failure> failure = found.stream()
                .map(StoredDocument::failure)
                .filter(Objects::nonNull)
                .findFirst();
        if (failure.isPresent() && patience.willPass(failure.get())) {
            patience.pause();
        }
        return failure.isEmpty();
    }

    private static List<StoredDocument> read(Reply reply) throws IOException {
        try {
            return StoredDocument.readAll(reply, "docs", Elasticsearch.JSON.createObjectNode());
        } catch (JsonProcessingException notJson) {
            return List.of();
        }
    }

    private static Map<String, String> address(Edit edit) {
        String id = new String(edit.id(), UTF_8);
        return edit.routing() == null ? Map.of("_id", id) : Map.of("_id", id, "routing", edit.routing());
    }
}
