package dev.lockstep.reconcile;

import dev.lockstep.model.KeyGroups;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.StopException;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.KeyGroupRange;

/** The state of this subtask's key groups, cached because every change needs it. */
final class GroupStore {
    private final CheckpointableKeyedStateBackend<RowKey> backend;
    private final ValueState<GroupState> stored;
    private final GroupState[] cached = new GroupState[KeyGroups.COUNT];

    GroupStore(CheckpointableKeyedStateBackend<RowKey> backend, KeyedStateStore states, String table, String generation)
            throws IOException {
        this.backend = backend;
        this.stored = states.getState(StateTables.groups());
        for (int group : range()) {
            backend.setCurrentKey(KeyGroups.KEYS.get(group));
            GroupState state = stored.value();
            if (state != null && !state.generation().equals(generation)) {
                throw new StopException("the savepoint does not describe table " + table
                        + " as it is stored: it is older than the last bootstrap, or from another work-dir."
                        + " Use a newer savepoint, or run: lockstep bootstrap PIPELINE");
            }
            set(group, state != null ? state : new GroupState(generation, false, Truncates.NONE));
        }
    }

    KeyGroupRange range() {
        return backend.getKeyGroupRange();
    }

    GroupState get(int group) {
        return cached[group];
    }

    GroupState of(RowKey key) {
        return cached[KeyGroups.of(key)];
    }

    void set(int group, GroupState state) throws IOException {
        cached[group] = state;
        backend.setCurrentKey(KeyGroups.KEYS.get(group));
        stored.update(state);
    }

    void updateAll(UnaryOperator<GroupState> change) throws IOException {
        for (int group : range()) {
            set(group, change.apply(cached[group]));
        }
    }

    boolean needsSweep() {
        return Arrays.stream(cached, range().getStartKeyGroup(), range().getEndKeyGroup() + 1)
                .anyMatch(group -> group.truncates().needsSweep());
    }
}
