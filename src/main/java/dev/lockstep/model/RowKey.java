package dev.lockstep.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher32;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.lockstep.model.ColumnType.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A row's key as UTF-8 text: the value itself, or the values joined by {@code |} with {@code \} as the escape. Both
 * the bytes and the hash code, which picks the key group, are part of every savepoint.
 */
public final class RowKey implements Comparable<RowKey> {
    private static final Hasher32 HASHER = Hashing.murmur3_32();

    private final byte[] bytes;
    private int hash;

    public RowKey(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The row's key. A NULL in it is a {@link BadInputException}. */
    public static RowKey of(Schema schema, Row row) {
        int first = schema.key().get(0);
        if (schema.key().size() == 1 && schema.type(first).kind() == Kind.STRING && !row.isNull(first)) {
            return new RowKey(row.binary().getBinary(first));
        }
        List<String> parts = new ArrayList<>(schema.key().size());
        for (int column : schema.key()) {
            Object value = row.get(column, schema.type(column));
            if (value == null) {
                throw new BadInputException("key column " + schema.name(column) + " is missing or NULL");
            }
            parts.add(Values.text(value));
        }
        return ofParts(parts);
    }

    /** The key whose columns have these {@link Values#text} spellings. */
    public static RowKey ofParts(List<String> parts) {
        if (parts.size() == 1) {
            return new RowKey(parts.get(0).getBytes(UTF_8));
        }
        StringJoiner joined = new StringJoiner("|");
        parts.forEach(part -> joined.add(part.replace("\\", "\\\\").replace("|", "\\|")));
        return new RowKey(joined.toString().getBytes(UTF_8));
    }

    /** The reverse of {@link #ofParts}. */
    public List<String> parts(Schema schema) {
        String text = text();
        if (schema.key().size() == 1) {
            return List.of(text);
        }
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            char next = text.charAt(at++);
            if (next == '|') {
                parts.add(part.toString());
                part.setLength(0);
            } else {
                part.append(next == '\\' && at < text.length() ? text.charAt(at++) : next);
            }
        }
        parts.add(part.toString());
        return List.copyOf(parts);
    }

    public byte[] bytes() {
        return bytes;
    }

    public String text() {
        return new String(bytes, UTF_8);
    }

    @Override
    public int compareTo(RowKey other) {
        return Arrays.compareUnsigned(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowKey key && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = HASHER.hashBytesToInt(bytes);
        }
        return hash;
    }
}
