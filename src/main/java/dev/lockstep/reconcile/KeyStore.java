package dev.lockstep.reconcile;

import dev.lockstep.model.HeapShare;
import dev.lockstep.model.KeyGroups;
import dev.lockstep.model.RowKey;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.VoidNamespace;
import org.jspecify.annotations.Nullable;

/**
 * The state of each key. It moves between two Flink states, because only one of them expires.
 *
 * <p>Changes wait on the heap until {@link #flush}, which has to precede each snapshot. A busy key then reaches RocksDB
 * once, and the keys of a group, which are neighbours there, go in together.
 */
final class KeyStore implements AutoCloseable {
    private static final HeapShare HEAP = new HeapShare(0.1, 64 << 20);
    /** The objects of one changed key. */
    private static final int OVERHEAD_BYTES = 350;
    /** The objects of more writes than this outlive a young collection, which only merging makes up for. */
    private static final long SHORT_LIVED_WRITES = 25_000;

    private final KeyedStateBackend<RowKey> backend;
    private final ValueState<KeyState> live;
    private final ValueState<KeyState> deleted;
    private final HeapShare.Holder share = HEAP.join();
    private final List<Map<RowKey, Changed>> changedByGroup = Stream.<Map<RowKey, Changed>>generate(HashMap::new)
            .limit(KeyGroups.COUNT)
            .toList();
    private final WrittenKeys written;
    private long changedBytes;
    private long writes;
    private long merged;

    /** @param home the Flink state that holds the key's earlier value, if any does */
    private record Changed(@Nullable ValueState<KeyState> home, KeyState state) {}

    KeyStore(KeyedStateBackend<RowKey> backend, KeyedStateStore states, WrittenKeys written) {
        this.written = written;
        this.backend = backend;
        this.live = states.getState(StateTables.live());
        this.deleted = states.getState(StateTables.deleted());
    }

    KeyState get(RowKey key) throws IOException {
        if (!written.mayInclude(key)) {
            return KeyState.UNKNOWN;
        }
        Changed changed = changedByGroup.get(KeyGroups.of(key)).get(key);
        if (changed != null) {
            return changed.state();
        }
        backend.setCurrentKey(key);
        KeyState state = live.value();
        if (state == null) {
            state = deleted.value();
        }
        return state == null ? KeyState.UNKNOWN : state;
    }

    /** @param old what {@link #get} gives for the key */
    void replace(RowKey key, KeyState old, KeyState state) throws IOException {
        if (state.equals(old)) {
            return;
        }
        Map<RowKey, Changed> group = changedByGroup.get(KeyGroups.of(key));
        Changed earlier = group.get(key);
        writes++;
        if (earlier != null) {
            merged++;
            group.put(key, new Changed(earlier.home(), state));
            changedBytes += size(state) - size(old);
        } else {
            written.add(key);
            group.put(key, new Changed(old.equals(KeyState.UNKNOWN) ? null : homeOf(old), state));
            changedBytes += OVERHEAD_BYTES + key.bytes().length + size(state);
        }
        if (share.isExceededBy(changedBytes) || (writes > SHORT_LIVED_WRITES && merged < writes / 100)) {
            flush();
        }
    }

    @SuppressWarnings("ReferenceEquality") // There are just the two states.
    void flush() throws IOException {
        for (Map<RowKey, Changed> group : changedByGroup) {
            for (Map.Entry<RowKey, Changed> entry : group.entrySet()) {
                Changed changed = entry.getValue();
                ValueState<KeyState> home = homeOf(changed.state());
                backend.setCurrentKey(entry.getKey());
                if (changed.home() != null && changed.home() != home) {
                    changed.home().clear();
                }
                home.update(changed.state());
            }
            group.clear();
        }
        changedBytes = 0;
        writes = 0;
        merged = 0;
    }

    /** The keys that hold a row now, read lazily from a snapshot of the store. The stream has to be closed. */
    Stream<RowKey> keysWithRows() throws IOException {
        flush();
        return backend.getKeys(StateTables.LIVE, VoidNamespace.INSTANCE);
    }

    @Override
    public void close() {
        share.close();
    }

    private ValueState<KeyState> homeOf(KeyState state) {
        return state.holdsRow() ? live : deleted;
    }

    private static long size(KeyState state) {
        byte[] version = state.order().version();
        return (version == null ? 0L : version.length)
                + (state.kept() == null ? 0 : state.kept().row().bytes().length);
    }
}
