package dev.lockstep.index;

import com.google.common.math.LongMath;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Write;
import dev.lockstep.scan.index.DocumentIds;
import org.jspecify.annotations.Nullable;

/**
 * What one document is to become. It holds the row, or else the source; with neither, it is flagged or removed.
 *
 * @param key names the document in a dead letter
 * @param row only the bytes, since the collector copies each object of an edit that waits
 * @param live false for a row that was deleted before it could be written
 * @param time gives the day field
 * @param minVersion the lowest version to write with
 */
public record Edit(
        RowKey key,
        byte[] id,
        @Nullable String routing,
        byte @Nullable [] row,
        byte @Nullable [] source,
        boolean live,
        long time,
        long minVersion) {
    public static Edit of(Write write) {
        Row row = write.row();
        return new Edit(
                write.key(),
                DocumentIds.of(write.key()),
                null,
                row == null ? null : row.bytes(),
                null,
                row != null,
                write.time(),
                0);
    }

    /** The one edit that does both this and a later one. A flag carries the row that was waiting. */
    Edit then(Edit later) {
        return later.live ? later : later.with(row, null);
    }

    Edit with(byte @Nullable [] newRow, byte @Nullable [] newSource) {
        return new Edit(key, id, routing, newRow, newSource, live, time, minVersion);
    }

    public Edit above(long version) {
        return new Edit(key, id, routing, row, source, live, time, LongMath.saturatedAdd(version, 1));
    }

    boolean hasContent() {
        return row != null || source != null;
    }
}
