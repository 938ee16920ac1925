package dev.lockstep.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.model.Schema;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the payload in Kafka Connect's {@code {"schema": ..., "payload": ...}}. The schema is most of such an event and
 * hardly ever changes, so one that has been read is afterwards only compared, as bytes.
 */
final class ConnectWrapper {
    private static final ObjectMapper TREES = new ObjectMapper(Json.FACTORY.copy());
    private static final byte[] SCHEMA = "\"schema\"".getBytes(UTF_8);
    private static final byte[] PAYLOAD = "\"payload\"".getBytes(UTF_8);
    private static final int MAX_KNOWN = 64;
    private static final int MAX_KNOWN_BYTES = 1 << 18;

    private final Schema schema;
    private final List<Encoding> declared;
    private final Deque<Known> known = new ArrayDeque<>();

    /** The bytes between two offsets, and how their columns are spelled. */
    record Payload(byte[] bytes, int from, int to, List<Encoding> encodings) {
        Json open() throws IOException {
            return new Json(bytes, from, to);
        }
    }

    private record Known(byte[] upToPayload, List<Encoding> encodings) {}

    ConnectWrapper(Schema schema, List<Encoding> declared) {
        this.schema = schema;
        this.declared = declared;
    }

    /** The payload, which is everything when there is no wrapper. */
    Payload unwrap(byte[] bytes) throws IOException {
        for (Known candidate : known) {
            if (bytes[bytes.length - 1] == '}' && startsWith(bytes, 0, candidate.upToPayload())) {
                return new Payload(bytes, candidate.upToPayload().length, bytes.length - 1, candidate.encodings());
            }
        }
        int first = 0;
        while (first < bytes.length && (bytes[first] == '{' || Character.isWhitespace(bytes[first]))) {
            first++;
        }
        Payload wrapped = startsWith(bytes, first, SCHEMA) || startsWith(bytes, first, PAYLOAD) ? read(bytes) : null;
        return wrapped != null ? wrapped : new Payload(bytes, 0, bytes.length, declared);
    }

    private @Nullable Payload read(byte[] bytes) throws IOException {
        int schemaStart = -1;
        int from = -1;
        int to = -1;
        try (Json json = new Json(bytes, 0, bytes.length)) {
            for (String name = json.nextField(); name != null; name = json.nextField()) {
                if (name.equals("schema") && json.token() != JsonToken.VALUE_STRING) {
                    schemaStart = json.start();
                    json.skip();
                } else if (name.equals("payload") && json.token() != JsonToken.VALUE_STRING) {
                    from = json.start();
                    to = json.skipToEnd();
                } else {
                    return null;
                }
            }
            json.requireEnd();
        }
        if (schemaStart < 0 || from < 0) {
            return null;
        }
        List<Encoding> encodings = encodings(TREES.readTree(bytes, schemaStart, bytes.length - schemaStart));
        if (schemaStart < from && from < MAX_KNOWN_BYTES && to == bytes.length - 1) {
            known.addFirst(new Known(Arrays.copyOf(bytes, from), encodings));
            if (known.size() > MAX_KNOWN) {
                known.removeLast();
            }
        }
        return new Payload(bytes, from, to, encodings);
    }

    private List<Encoding> encodings(JsonNode struct) {
        JsonNode fields = struct.path("fields");
        for (JsonNode field : struct.path("fields")) {
            if (field.path("field").asText().equals("after") && field.has("fields")) {
                fields = field.path("fields");
            }
        }
        List<Encoding> encodings = new ArrayList<>(declared);
        for (JsonNode field : fields) {
            int column = schema.indexOf(field.path("field").asText());
            if (column >= 0) {
                encodings.set(column, Encoding.ofConnect(field, schema.type(column)));
            }
        }
        return encodings;
    }

    private static boolean startsWith(byte[] bytes, int at, byte[] prefix) {
        return bytes.length - at > prefix.length
                && Arrays.equals(bytes, at, at + prefix.length, prefix, 0, prefix.length);
    }
}
