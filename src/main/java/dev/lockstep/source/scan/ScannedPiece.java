package dev.lockstep.source.scan;

import dev.lockstep.model.Row;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A split's rows, which together carry exactly its weight. */
record ScannedPiece(ScanSplit split) implements Piece<Scanned> {
    private static final int ROWS_PER_REPORT = 1024;

    @Override
    public String name() {
        return split.name();
    }

    @Override
    public Feed<Scanned> open() throws IOException {
        RowReader reader = split.open();
        return new Feed<>() {
            private long rows;
            private long reported;
            private boolean ended;

            @Override
            public @Nullable Scanned next() throws IOException {
                if (ended) {
                    return null;
                }
                try {
                    Row row = reader.next();
                    ended = row == null;
                    return new Scanned(row, null, ended || ++rows % ROWS_PER_REPORT == 0 ? newWeight() : 0);
                } catch (BadRowException e) {
                    return new Scanned(null, e.letter(), 0);
                }
            }

            private long newWeight() {
                long before = reported;
                long read = ended ? split.weight() : (long) (split.weight() * Math.min(1, reader.fractionRead()));
                reported = Math.max(before, read);
                return reported - before;
            }

            @Override
            public void close() throws IOException {
                reader.close();
            }
        };
    }
}
