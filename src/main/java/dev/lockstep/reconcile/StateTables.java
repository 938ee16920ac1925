package dev.lockstep.reconcile;

import java.time.Duration;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueStateDescriptor;

/** The reconciler's keyed states. Their names are part of every savepoint. */
public final class StateTables {
    /** How long a deleted key's position holds off late changes. */
    public static final Duration DELETED_KEY_LIFE = Duration.ofDays(30);

    /** The reconciler's name among a table's operators. */
    public static final String OPERATOR = "reconcile";

    static final String LIVE = "live";

    private StateTables() {}

    static ValueStateDescriptor<KeyState> live() {
        return new ValueStateDescriptor<>(LIVE, new KeyStateFormat().serializer());
    }

    static ValueStateDescriptor<KeyState> deleted() {
        ValueStateDescriptor<KeyState> deleted =
                new ValueStateDescriptor<>("deleted", new KeyStateFormat().serializer());
        // Until a compaction drops it, an expired entry is still true and still of use.
        deleted.enableTimeToLive(StateTtlConfig.newBuilder(DELETED_KEY_LIFE)
                .returnExpiredIfNotCleanedUp()
                .build());
        return deleted;
    }

    static ValueStateDescriptor<GroupState> groups() {
        return new ValueStateDescriptor<>("groups", new GroupStateFormat().serializer());
    }
}
