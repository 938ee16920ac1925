package dev.lockstep.reconcile;

import dev.lockstep.model.RowKey;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.VoidNamespace;

/** The state of each key. It moves between two Flink states, because only one of them expires. */
final class KeyStore {
    private final KeyedStateBackend<RowKey> backend;
    private final ValueState<KeyState> live;
    private final ValueState<KeyState> deleted;

    KeyStore(KeyedStateBackend<RowKey> backend, KeyedStateStore states) {
        this.backend = backend;
        this.live = states.getState(StateTables.live());
        this.deleted = states.getState(StateTables.deleted());
    }

    KeyState get(RowKey key) throws IOException {
        backend.setCurrentKey(key);
        KeyState state = live.value();
        if (state == null) {
            state = deleted.value();
        }
        return state == null ? KeyState.UNKNOWN : state;
    }

    /** Changes the key that {@link #get} was last called for. */
    void replace(KeyState old, KeyState state) throws IOException {
        if (state.equals(old)) {
            return;
        }
        if (old.holdsRow() != state.holdsRow() && !old.equals(KeyState.UNKNOWN)) {
            (old.holdsRow() ? live : deleted).clear();
        }
        (state.holdsRow() ? live : deleted).update(state);
    }

    /** The keys that hold a row now, read lazily from a snapshot of the store. The stream has to be closed. */
    Stream<RowKey> keysWithRows() {
        return backend.getKeys(StateTables.LIVE, VoidNamespace.INSTANCE);
    }
}
