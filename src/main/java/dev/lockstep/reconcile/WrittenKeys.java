package dev.lockstep.reconcile;

import dev.lockstep.model.RowKey;
import java.util.BitSet;

/**
 * Tells most new keys from known ones without asking RocksDB, in a task that began without state: a Bloom filter with
 * one hash. It spares fewer lookups as it fills, and half of them at ten million keys.
 */
final class WrittenKeys {
    private static final int BITS = 1 << 24;

    private final boolean restored;
    private final BitSet hashes = new BitSet();

    /** @param restored whether the state holds keys that were never added here */
    WrittenKeys(boolean restored) {
        this.restored = restored;
    }

    void add(RowKey key) {
        if (!restored) {
            hashes.set(bit(key));
        }
    }

    boolean mayInclude(RowKey key) {
        return restored || hashes.get(bit(key));
    }

    private static int bit(RowKey key) {
        return key.hashCode() & (BITS - 1);
    }
}
