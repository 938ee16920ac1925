package dev.lockstep.index;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.lockstep.scan.index.Elasticsearch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.flink.core.memory.ByteArrayOutputStreamWithPos;
import org.elasticsearch.client.Request;

/** One bulk request: whole documents and deletes, each with an external version. */
record BulkBody(List<Edit> edits, Request request, int bytes) {
    private static final SerializedString INDEX = new SerializedString("{\"index\":{\"_id\":");
    private static final SerializedString DELETE = new SerializedString("{\"delete\":{\"_id\":");
    private static final SerializedString ROUTING = new SerializedString(",\"routing\":");

    /** Without each item's status, the items that succeeded would be left out and the others would shift. */
    private static final String PARAMETERS = "/_bulk?timeout=10s&filter_path=items.*.status,items.*.error";

    /** Renders edits from the head of the queue, at least one, until the body has {@code limit} bytes. */
    static BulkBody take(Deque<Edit> queue, int limit, long version, Target target, Documents documents)
            throws IOException {
        // Never reused: a request that timed out may still be reading its bytes.
        ByteArrayOutputStreamWithPos body = new ByteArrayOutputStreamWithPos(estimate(queue, limit));
        List<Edit> edits = new ArrayList<>();
        SerializedString usualEnd = actionEnd(version);
        try (JsonGenerator json = Elasticsearch.JSON.createGenerator(body)) {
            do {
                Edit edit = queue.remove();
                edits.add(edit);
                json.writeRaw(edit.hasContent() ? INDEX : DELETE);
                json.writeUTF8String(edit.id(), 0, edit.id().length);
                if (edit.routing() != null) {
                    json.writeRaw(ROUTING);
                    json.writeString(edit.routing());
                }
                json.writeRaw(edit.minVersion() > version ? actionEnd(edit.minVersion()) : usualEnd);
                if (edit.hasContent()) {
                    documents.write(edit, json);
                    json.writeRaw('\n');
                }
            } while (!queue.isEmpty() && body.getPosition() + json.getOutputBuffered() < limit);
        }
        int bytes = body.getPosition();
        return new BulkBody(
                edits, Elasticsearch.request("POST", target.writePath() + PARAMETERS, body.getBuf(), bytes), bytes);
    }

    private static int estimate(Deque<Edit> queue, int limit) {
        return (int) Math.min(limit + (1L << 16), 4096L * queue.size());
    }

    private static SerializedString actionEnd(long version) {
        return new SerializedString(",\"version\":" + version + ",\"version_type\":\"external\"}}\n");
    }
}
