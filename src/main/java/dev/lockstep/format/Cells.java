package dev.lockstep.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import com.google.common.base.Utf8;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.RowBuilder;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Where each column's value lies in one JSON object. Nothing is converted until it is asked for: an event names its
 * table and operation only after its rows, and most of a {@code before} is never needed. Reused from event to event.
 */
final class Cells {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final FieldNames names;
    private final JsonToken[] tokens;
    private final int[] starts;
    private final int[] ends;
    private byte[] bytes = {};
    private boolean present;

    /** Takes, and has to consume, the value of a field that is no column. */
    interface OtherField {
        void read(String name, Json json) throws IOException;
    }

    Cells(FieldNames names) {
        this.names = names;
        this.tokens = new JsonToken[names.size()];
        this.starts = new int[names.size()];
        this.ends = new int[names.size()];
        clear();
    }

    void clear() {
        Arrays.fill(tokens, JsonToken.NOT_AVAILABLE);
        present = false;
    }

    /** Notes the fields of the object, or null, that the parser stands on. */
    void read(Json json, String what, OtherField other) throws IOException {
        clear();
        bytes = json.bytes();
        present = json.isObject(what);
        int column = -1;
        for (String name = present ? json.nextField(names.after(column)) : null;
                name != null;
                name = json.nextField(names.after(column))) {
            column = names.columnOf(name);
            if (column < 0) {
                other.read(name, json);
            } else if (has(column) && !names.isExact(column, name)) {
                json.skip();
            } else {
                note(column, json);
            }
        }
    }

    void read(Json json, String what) throws IOException {
        read(json, what, (name, value) -> value.skip());
    }

    /** Takes the value that the parser stands on as the only one. */
    void readAlone(int column, Json json) throws IOException {
        clear();
        bytes = json.bytes();
        present = true;
        note(column, json);
    }

    /** Takes the columns that this lacks from another object of the same event. */
    void fillFrom(Cells other) {
        for (int column = 0; column < tokens.length; column++) {
            if (!has(column)) {
                tokens[column] = other.tokens[column];
                starts[column] = other.starts[column];
                ends[column] = other.ends[column];
            }
        }
    }

    /** Whether there was an object at all. */
    boolean isPresent() {
        return present;
    }

    boolean has(int column) {
        return tokens[column] != JsonToken.NOT_AVAILABLE;
    }

    boolean isNull(int column) {
        return !has(column) || tokens[column] == JsonToken.VALUE_NULL;
    }

    JsonToken token(int column) {
        return tokens[column];
    }

    /** Whether the value is spelled exactly so, quotes included. */
    boolean is(int column, byte[] json) {
        int start = starts[column];
        return !isNull(column)
                && bytes.length - start >= json.length
                && bytes[start + 1] == json[1]
                && Arrays.equals(bytes, start, start + json.length, json, 0, json.length);
    }

    /** Whether both have the same plain spelling of the value. When not, the values may still be equal. */
    boolean isSpelledLike(Cells other, int column) {
        if (isNull(column) || tokens[column] != other.tokens[column]) {
            return false;
        }
        int end = plainEnd(column);
        int otherEnd = other.plainEnd(column);
        return end >= 0
                && otherEnd >= 0
                && Arrays.equals(bytes, starts[column], end, other.bytes, other.starts[column], otherEnd);
    }

    /** A string's content, or the JSON of any other value. */
    String text(int column) throws IOException {
        int end = plainEnd(column);
        if (end >= 0) {
            int start = checkedStart(column, end);
            return new String(bytes, start, end - start, UTF_8);
        }
        try (Json json = open(column)) {
            String text = requireNonNull(json.text());
            for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
                if (Character.isSurrogate(text.charAt(at)) && Character.isBmpCodePoint(text.codePointAt(at))) {
                    throw notUnicode();
                }
            }
            return text;
        }
    }

    /** Adds {@link #text} to a row, by copying where it can. */
    void addText(int column, RowBuilder row) throws IOException {
        int end = plainEnd(column);
        if (end < 0) {
            row.add(text(column));
        } else {
            int start = checkedStart(column, end);
            row.addUtf8(bytes, start, end - start);
        }
    }

    Json open(int column) throws IOException {
        return new Json(bytes, starts[column], bytes.length);
    }

    private void note(int column, Json json) throws IOException {
        tokens[column] = json.token();
        starts[column] = json.start();
        ends[column] = json.token() == JsonToken.VALUE_STRING ? -1 : json.skipToEnd();
    }

    private int checkedStart(int column, int end) {
        int start = starts[column] + (tokens[column] == JsonToken.VALUE_STRING ? 1 : 0);
        if (!Utf8.isWellFormed(bytes, start, end - start)) {
            throw notUnicode();
        }
        return start;
    }

    /** Where the value's text ends, or -1 for a string with escapes. The parser has seen the closing quote. */
    private int plainEnd(int column) {
        if (tokens[column] != JsonToken.VALUE_STRING) {
            return ends[column];
        }
        int at = starts[column] + 1;
        while (at + Long.BYTES <= bytes.length && !holdsQuoteOrEscape((long) WORDS.get(bytes, at))) {
            at += Long.BYTES;
        }
        while (bytes[at] != '"' && bytes[at] != '\\') {
            at++;
        }
        return bytes[at] == '"' ? at : -1;
    }

    private static boolean holdsQuoteOrEscape(long word) {
        long quotes = word ^ (ONES * '"');
        long escapes = word ^ (ONES * '\\');
        return ((((quotes - ONES) & ~quotes) | ((escapes - ONES) & ~escapes)) & HIGH_BITS) != 0;
    }

    private static BadInputException notUnicode() {
        return new BadInputException("the text is not valid Unicode");
    }
}
