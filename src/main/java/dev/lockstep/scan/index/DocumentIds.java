package dev.lockstep.scan.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.lockstep.model.RowKey;
import java.util.Arrays;

/** A document's {@code _id} is its key's text, or a hash of it where Elasticsearch would refuse that. */
public final class DocumentIds {
    private static final int MAX_BYTES = 512;
    private static final String HASHED = "sha256:";
    private static final byte[] HASHED_BYTES = HASHED.getBytes(UTF_8);
    private static final int HASHED_LENGTH = HASHED_BYTES.length + 64;

    private DocumentIds() {}

    /** The id in UTF-8. A key that looks like a hash is hashed too, so that it cannot take another key's id. */
    public static byte[] of(RowKey key) {
        byte[] text = key.bytes();
        boolean looksHashed = text.length == HASHED_LENGTH
                && Arrays.equals(text, 0, HASHED_BYTES.length, HASHED_BYTES, 0, HASHED_BYTES.length);
        if (text.length > 0 && text.length <= MAX_BYTES && !looksHashed) {
            return text;
        }
        return (HASHED + Hashing.sha256().hashBytes(text)).getBytes(UTF_8);
    }

    public static String text(RowKey key) {
        return new String(of(key), UTF_8);
    }
}
