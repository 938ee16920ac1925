package dev.lockstep.model;

import java.nio.ByteBuffer;
import java.util.List;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;

/**
 * Flink's key groups. A change that concerns the whole table is sent once to each, under that group's own key. It
 * then keeps its place among the rows, and what it leaves in state follows the group when the job is rescaled.
 */
public final class KeyGroups {
    /** The maximum parallelism. It is part of every savepoint. */
    public static final int COUNT = 240;

    /** One key for each group, by the group's number. No row has them: 0xFF never occurs in UTF-8. */
    public static final List<RowKey> KEYS = findKeys();

    private KeyGroups() {}

    public static int of(RowKey key) {
        return KeyGroupRangeAssignment.assignToKeyGroup(key, COUNT);
    }

    private static List<RowKey> findKeys() {
        RowKey[] keys = new RowKey[COUNT];
        int found = 0;
        for (int candidate = 0; found < COUNT; candidate++) {
            RowKey key = new RowKey(
                    ByteBuffer.allocate(5).put((byte) 0xFF).putInt(candidate).array());
            if (keys[of(key)] == null) {
                keys[of(key)] = key;
                found++;
            }
        }
        return List.of(keys);
    }
}
