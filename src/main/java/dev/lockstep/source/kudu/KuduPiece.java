package dev.lockstep.source.kudu;

import dev.lockstep.model.Change;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Stamp;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.kudu.KuduReader;
import dev.lockstep.scan.kudu.KuduSnapshot;
import dev.lockstep.scan.kudu.KuduSplit;
import dev.lockstep.scan.kudu.SnapshotLostException;
import dev.lockstep.source.scan.Piece;
import dev.lockstep.source.scan.RoundExpiredException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A split's rows as changes, all at the position of the round's end. */
record KuduPiece(KuduSplit split, long timestamp) implements Piece<Change> {
    @Override
    public String name() {
        return split.name();
    }

    @Override
    public Feed<Change> open() throws IOException {
        KuduReader reader = split.open();
        Stamp stamp = KuduSnapshot.stamp(timestamp);
        return new Feed<>() {
            @Override
            public @Nullable Change next() throws IOException {
                try {
                    Row row = reader.next();
                    if (row == null) {
                        return null;
                    }
                    RowKey key = RowKey.of(split.wanted(), row);
                    return reader.wasDeleted()
                            ? new Change.Delete(key, null, stamp)
                            : new Change.Upsert(key, row, stamp, false);
                } catch (BadRowException e) {
                    return e.asChange(stamp);
                } catch (SnapshotLostException e) {
                    throw new RoundExpiredException(String.valueOf(e.getMessage()), e);
                }
            }

            @Override
            public void close() throws IOException {
                reader.close();
            }
        };
    }
}
