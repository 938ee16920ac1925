package dev.lockstep.reconcile;

import dev.lockstep.model.KeyGroups;
import dev.lockstep.model.RowKey;
import java.io.IOException;
import java.util.Iterator;
import java.util.stream.Stream;
import org.apache.flink.util.function.ThrowingConsumer;

/** One pass over the keys for the truncates known at its start. It runs in slices, so that checkpoints go on. */
final class Sweep implements AutoCloseable {
    private static final int KEYS_PER_SLICE = 10_000;

    private final GroupStore groups;
    private final int[] truncatesAtStart = new int[KeyGroups.COUNT];
    private final Stream<RowKey> keys;
    private final Iterator<RowKey> remaining;

    Sweep(KeyStore store, GroupStore groups) throws IOException {
        this.groups = groups;
        for (int group : groups.range()) {
            truncatesAtStart[group] = groups.get(group).truncates().count();
        }
        this.keys = store.keysWithRows();
        this.remaining = keys.iterator();
    }

    /** Visits the next keys, and gives whether the pass is complete. */
    boolean slice(ThrowingConsumer<RowKey, IOException> visit) throws IOException {
        for (int visited = 0; visited < KEYS_PER_SLICE && remaining.hasNext(); visited++) {
            visit.accept(remaining.next());
        }
        if (remaining.hasNext()) {
            return false;
        }
        for (int group : groups.range()) {
            GroupState state = groups.get(group);
            groups.set(group, state.withTruncates(state.truncates().sweptUpTo(truncatesAtStart[group])));
        }
        return true;
    }

    @Override
    public void close() {
        keys.close();
    }
}
