package dev.lockstep.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.lockstep.model.BadInputException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A streaming parser that knows where its tokens lie in the bytes, so that values can be copied without decoding. */
final class Json implements AutoCloseable {
    static final int MAX_DEPTH = 64;

    static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build();

    private final byte[] bytes;
    private final int from;
    private final JsonParser parser;

    /** Opens the parser on the first token. */
    Json(byte[] bytes, int from, int to) throws IOException {
        this.bytes = bytes;
        this.from = from;
        this.parser = FACTORY.createParser(bytes, from, to - from);
        parser.nextToken();
    }

    /** Why the input cannot be read. Jackson's own messages quote it. */
    static BadInputException explain(IOException failure) {
        if (failure instanceof StreamConstraintsException) {
            return new BadInputException(
                    "the JSON has over " + MAX_DEPTH + " levels of nesting, or a name or number of absurd length");
        }
        if (failure instanceof JsonEOFException) {
            return new BadInputException("the JSON is cut short");
        }
        if (failure instanceof InputCoercionException) {
            return new BadInputException("a number in the envelope is out of range");
        }
        String place = failure instanceof JsonProcessingException json && json.getLocation() != null
                ? " at byte " + json.getLocation().getByteOffset()
                : "";
        return new BadInputException("not valid JSON in UTF-8" + place);
    }

    byte[] bytes() {
        return bytes;
    }

    JsonToken token() {
        JsonToken token = parser.currentToken();
        return token == null ? JsonToken.NOT_AVAILABLE : token;
    }

    /** Whether the current value is an object rather than null. */
    boolean isObject(String what) {
        if (token() != JsonToken.START_OBJECT && token() != JsonToken.VALUE_NULL) {
            throw new BadInputException(what + " is not a JSON object");
        }
        return token() == JsonToken.START_OBJECT;
    }

    /** Moves to the value of the object's next field and gives its name; null at the object's end. */
    @Nullable
    String nextField() throws IOException {
        String name = parser.nextFieldName();
        if (name != null) {
            parser.nextToken();
        }
        return name;
    }

    /** As {@link #nextField()}, but the expected name is only compared, which is faster than reading it. */
    @Nullable
    String nextField(SerializableString expected) throws IOException {
        if (!parser.nextFieldName(expected) && parser.currentToken() != JsonToken.FIELD_NAME) {
            return null;
        }
        String name = parser.currentName();
        parser.nextToken();
        return name;
    }

    /** Moves to the array's next element; false at its end. */
    boolean nextElement() throws IOException {
        return parser.nextToken() != JsonToken.END_ARRAY;
    }

    void skip() throws IOException {
        parser.skipChildren();
    }

    /** Where the current token begins in {@link #bytes}. */
    int start() {
        return from + (int) parser.currentTokenLocation().getByteOffset();
    }

    /** Skips the current value, which is no string, and gives the offset after it. */
    int skipToEnd() throws IOException {
        parser.skipChildren();
        return start() + parser.getTextLength();
    }

    /** The text of a scalar; null for null and for structures, which are skipped. */
    @Nullable
    String text() throws IOException {
        parser.skipChildren();
        return parser.getValueAsString();
    }

    /** A whole number, quoted or not; {@code otherwise} for anything else. */
    long number(long otherwise) throws IOException {
        parser.skipChildren();
        return token() == JsonToken.VALUE_NULL ? otherwise : parser.getValueAsLong(otherwise);
    }

    /** Refuses a second value, which would else be lost. */
    void requireEnd() throws IOException {
        if (parser.nextToken() != null) {
            throw new BadInputException("more follows after the JSON value; in a file, end each one with LF or CRLF");
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
