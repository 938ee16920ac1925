package dev.lockstep.source.snapshots;

import dev.lockstep.model.Change;
import dev.lockstep.source.scan.Piece;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A piece whose changes are written even where state says that the sinks have them. */
record ForcedPiece(Piece<Change> piece) implements Piece<Change> {
    @Override
    public String name() {
        return piece.name();
    }

    @Override
    public Feed<Change> open() throws IOException {
        Feed<Change> feed = piece.open();
        return new Feed<>() {
            @Override
            public @Nullable Change next() throws IOException {
                Change next = feed.next();
                return next instanceof Change.OfRow row ? new Change.Forced(row) : next;
            }

            @Override
            public void close() throws IOException {
                feed.close();
            }
        };
    }
}
