package dev.lockstep.scan.index;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.lockstep.model.StopException;
import java.io.IOException;

/** An answer of {@link Elasticsearch}. */
public record Reply(int status, byte[] body) {
    public boolean isOk() {
        return status / 100 == 2;
    }

    public JsonParser parser() throws IOException {
        return Elasticsearch.JSON.createParser(body);
    }

    /** How many items to ask for next, so that the reply has about this size. */
    public int itemsThatFit(long bytes, int itemsInThis, int most) {
        return (int) Math.max(1, Math.min(most, bytes * itemsInThis / body.length));
    }

    /** What went wrong. A proxy's error page has only its status. */
    public Failure failure() {
        try {
            return Failure.of(status, Elasticsearch.JSON.readTree(body).path("error"));
        } catch (IOException notJson) {
            return Failure.of(status, MissingNode.getInstance());
        }
    }

    /** The body of a success. The message of a failure quotes the server, so the request must hold no rows. */
    public JsonNode orStop(String request) throws IOException {
        if (!isOk()) {
            throw new StopException(
                    "Elasticsearch refused " + request + ": " + failure().withReason());
        }
        return Elasticsearch.JSON.readTree(body);
    }
}
