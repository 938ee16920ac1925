package dev.lockstep.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.StringJoiner;

/** The key of a table that has none: the md5 of chosen columns, spelled as a line of escaped Hive text. */
final class DigestKey {
    private DigestKey() {}

    @SuppressWarnings("deprecation") // md5 is what the jobs that Lockstep replaces use; it guards nothing.
    static String of(Schema schema, Row row) {
        StringJoiner line = new StringJoiner("\001");
        for (int column : schema.digestOf()) {
            Object value = row.get(column, schema.type(column));
            line.add(
                    value == null
                            ? "\\N"
                            : Values.text(value).replace("\\", "\\\\").replace("\001", "\\\001"));
        }
        return Hashing.md5().hashString(line.toString(), UTF_8).toString();
    }
}
