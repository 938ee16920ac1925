package dev.lockstep.reconcile;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.lockstep.model.Position;
import dev.lockstep.model.Row;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of one key.
 *
 * @param order where the key's last accepted change stands
 * @param digest of the live row; zero otherwise
 * @param kept the row itself, where later events may omit values of it
 * @param awaitedTombstones a bit for each partition, modulo 64, whose last event for this key was a delete
 */
record KeyState(
        Status status, Order order, Digest digest, @Nullable KeptRow kept, long awaitedTombstones) {
    static final KeyState UNKNOWN = new KeyState(Status.EXCLUDED, Order.NONE, Digest.NONE, null, 0);

    enum Status {
        /** The sinks hold the row. */
        LIVE,
        /** The sinks were sent a delete. */
        DELETED,
        /** The sinks were sent nothing: no row has passed the filter. */
        EXCLUDED
    }

    /**
     * @param time the highest source time of the accepted changes
     * @param offset of the last change, if it had no position; it orders a replayed dead letter of the same time
     * @param version the version column, spelled so that it compares as unsigned bytes
     * @param truncates how many truncates had arrived before the change
     */
    record Order(@Nullable Position position, long time, long offset, byte @Nullable [] version, int truncates) {
        static final Order NONE = new Order(null, 0, 0, null, 0);
    }

    record Digest(long high, long low) {
        static final Digest NONE = new Digest(0, 0);
        private static final Hasher128 HASHER = Hashing.xxh3_128();

        /** The layout is part of it, because under other columns the same bytes can mean other values. */
        static Digest of(Row row, long layout) {
            HashValue128 hash = HASHER.hashBytesTo128Bits(row.bytes());
            return new Digest(hash.getMostSignificantBits() ^ layout, hash.getLeastSignificantBits());
        }
    }

    /** @param layout numbers the columns that the row was built for */
    record KeptRow(Row row, long layout) {}

    /** Whether the source still has the row and something of it is held, so that this must never expire. */
    boolean holdsRow() {
        return status == Status.LIVE || kept != null;
    }

    KeyState awaiting(long tombstones) {
        return tombstones == awaitedTombstones ? this : new KeyState(status, order, digest, kept, tombstones);
    }
}
