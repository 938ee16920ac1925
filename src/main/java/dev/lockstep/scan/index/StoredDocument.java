package dev.lockstep.scan.index;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lockstep.model.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A search hit, or an item of a multi-get.
 *
 * @param source the JSON as it was written; null when there is no such document
 * @param sort where a search goes on after this hit
 */
public record StoredDocument(
        String id,
        @Nullable String routing,
        long version,
        byte @Nullable [] source,
        long sort,
        @Nullable Failure failure) {
    public byte[] requireSource() {
        if (source == null) {
            throw new BadInputException("the index keeps no _source");
        }
        return source;
    }

    /** Reads the reply's first array of this name. The plain values before it, at any depth, go into the header. */
    public static List<StoredDocument> readAll(Reply reply, String array, ObjectNode header) throws IOException {
        List<StoredDocument> documents = new ArrayList<>();
        try (JsonParser json = reply.parser()) {
            JsonToken token = json.nextToken();
            while (token != null && !(token == JsonToken.START_ARRAY && array.equals(json.currentName()))) {
                if (token.isScalarValue()) {
                    header.put(json.currentName(), json.getText());
                }
                token = json.nextToken();
            }
            while (json.nextToken() == JsonToken.START_OBJECT) {
                documents.add(read(reply, json));
            }
        }
        return documents;
    }

    private static StoredDocument read(Reply reply, JsonParser json) throws IOException {
        String id = "";
        String routing = null;
        long version = 0;
        byte[] source = null;
        long sort = 0;
        Failure failure = null;
        for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
            json.nextToken();
            switch (field) {
                case "_id" -> id = json.getText();
                case "_routing" -> routing = json.getText();
                case "_version" -> version = json.getLongValue();
                case "_source" -> source = rawObject(reply, json);
                case "sort" -> sort = lastNumber(json);
                case "error" -> failure = Failure.of(503, json.readValueAsTree());
                default -> json.skipChildren();
            }
        }
        return new StoredDocument(id, routing, version, source, sort, failure);
    }

    private static byte[] rawObject(Reply reply, JsonParser json) throws IOException {
        int start = (int) json.currentTokenLocation().getByteOffset();
        json.skipChildren();
        return Arrays.copyOfRange(
                reply.body(), start, (int) json.currentLocation().getByteOffset());
    }

    private static long lastNumber(JsonParser json) throws IOException {
        long number = 0;
        while (json.nextToken() != JsonToken.END_ARRAY) {
            number = json.getLongValue();
        }
        return number;
    }
}
