package dev.lockstep.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.testing.Duck;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** A count of rows and a hash of all their values, which does not depend on the rows' order. */
record Digest(long rows, long hash) {
    static final Digest EMPTY = new Digest(0, 0);

    private static final String NULL = "<null>";

    static Digest of(Stream<List<String>> rows) {
        return rows.parallel().map(Digest::ofRow).reduce(EMPTY, Digest::plus);
    }

    @SuppressWarnings("deprecation") // MD5 is what DuckDB can compute too.
    static Digest ofRow(List<String> row) {
        StringJoiner text = new StringJoiner("|");
        row.forEach(value -> text.add(Objects.requireNonNullElse(value, NULL)));
        byte[] md5 = Hashing.md5().hashBytes(text.toString().getBytes(UTF_8)).asBytes();
        return new Digest(1, Longs.fromByteArray(md5) >>> 4);
    }

    /** The digest of what DuckDB reads from this table expression. */
    static Digest ofParquet(SampleTable table, String from) {
        String values = table.columns().stream()
                .map(column -> "coalesce(" + column + "::varchar, " + Duck.literal(NULL) + ")")
                .collect(joining(", "));
        Map<String, Object> result = Duck.query(
                        "select count(*) n, coalesce(bit_xor(('0x' || md5(concat_ws('|', %s))[:15])::bigint), 0) h from %s"
                                .formatted(values, from))
                .get(0);
        return new Digest((Long) result.get("n"), (Long) result.get("h"));
    }

    Digest plus(Digest other) {
        return new Digest(rows + other.rows, hash ^ other.hash);
    }
}
