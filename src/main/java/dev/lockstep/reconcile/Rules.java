package dev.lockstep.reconcile;

import dev.lockstep.config.Table;
import dev.lockstep.filter.Filter;
import dev.lockstep.model.Change;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.RowLookup;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Stamp;
import dev.lockstep.model.Write;
import dev.lockstep.reconcile.Decision.Outcome;
import dev.lockstep.reconcile.KeyState.Digest;
import dev.lockstep.reconcile.KeyState.KeptRow;
import dev.lockstep.reconcile.KeyState.Order;
import dev.lockstep.reconcile.KeyState.Status;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rules of the sync: from a change and what is remembered of its key to what is written and remembered. */
final class Rules {
    private final Schema schema;
    private final Filter filter;
    private final VersionColumn versions;
    private final RowLookup committedRows;
    private final RowBuilder builder;
    private final long layout;

    Rules(Table table, long layout, RowLookup committedRows) {
        this.schema = table.schema();
        this.filter = table.filter();
        this.versions = VersionColumn.of(table);
        this.committedRows = committedRows;
        this.builder = new RowBuilder(schema);
        this.layout = layout;
    }

    Decision decide(Change.OfRow change, KeyState old, GroupState group) throws IOException {
        long partition = 1L << change.stamp().partition();
        boolean followsItsDelete = change instanceof Change.Tombstone && (old.awaitedTombstones() & partition) != 0;
        KeyState key = old.awaiting(
                change instanceof Change.Delete
                        ? old.awaitedTombstones() | partition
                        : old.awaitedTombstones() & ~partition);
        if (followsItsDelete) {
            return new Decision(Outcome.UNCHANGED, key, null);
        }
        byte[] version = version(change);
        if (Ordering.isStale(change.stamp(), version, key.order())
                || group.truncates().hides(change.stamp())) {
            // The lost run may have met this change before what makes it stale now.
            boolean undo = group.replaying() && key.status() != Status.LIVE;
            return new Decision(Outcome.STALE, key, undo ? write(change, null) : null);
        }
        Order order = Ordering.after(
                key.order(), change.stamp(), version, group.truncates().count());
        if (change instanceof Change.Upsert upsert) {
            return upsert(upsert, key, order, group);
        }
        if (change instanceof Change.Partial partial) {
            return complete(partial, key, order, group);
        }
        if (change instanceof Change.Unreadable unreadable) {
            KeyState spared = new KeyState(key.status(), order, key.digest(), key.kept(), key.awaitedTombstones());
            return new Decision(Outcome.DEAD_LETTER, spared, null, unreadable.letter());
        }
        // The index may be older than the job, so a key that state does not know is deleted too.
        return remove(change, key, order, null, key.status() != Status.DELETED || group.replaying());
    }

    /** Whether a replayed dead letter is provably newer than all that the key has seen. */
    boolean isNewer(Change.OfRow change, KeyState key, GroupState group) {
        Order order = key.equals(KeyState.UNKNOWN) ? group.truncates().orderOfUnknownKey() : key.order();
        return Ordering.isNewer(change.stamp(), version(change), order);
    }

    /** Applies the truncates that have not reached this key yet; null when they leave it alone. */
    @Nullable
    Decision sweep(RowKey key, KeyState old, Truncates truncates) {
        Stamp truncate = old.holdsRow() ? truncates.deleting(old.order()) : null;
        if (truncate == null) {
            return null;
        }
        Order order = new Order(truncate.position(), truncate.time(), truncate.offset(), null, truncates.count());
        KeyState deleted = new KeyState(Status.DELETED, order, Digest.NONE, null, old.awaitedTombstones());
        return old.status() == Status.LIVE
                ? new Decision(Outcome.DELETE, deleted, new Write(key, null, truncate.time()))
                : new Decision(Outcome.UNCHANGED, deleted, null);
    }

    private Decision upsert(Change.Upsert upsert, KeyState key, Order order, GroupState group) {
        KeptRow kept = upsert.keepRow() ? new KeptRow(upsert.row(), layout) : null;
        if (!filter.passes(upsert.row())) {
            return exclude(upsert, key, order, kept, group);
        }
        Digest digest = Digest.of(upsert.row(), layout);
        KeyState live = new KeyState(Status.LIVE, order, digest, kept, key.awaitedTombstones());
        return key.status() == Status.LIVE && key.digest().equals(digest) && !group.replaying()
                ? new Decision(Outcome.UNCHANGED, live, null)
                : new Decision(Outcome.UPSERT, live, write(upsert, upsert.row()));
    }

    private Decision complete(Change.Partial partial, KeyState key, Order order, GroupState group) throws IOException {
        Row earlier = earlierRow(partial.key(), key);
        if (earlier != null) {
            Row row = builder.of(column ->
                    (partial.omitted().get(column) ? earlier : partial.row()).get(column, schema.type(column)));
            return upsert(new Change.Upsert(partial.key(), row, partial.stamp(), true), key, order, group);
        }
        boolean filterHasItsValues = filter.columns().stream().noneMatch(partial.omitted()::get);
        return filterHasItsValues && !filter.passes(partial.row())
                ? exclude(partial, key, order, null, group)
                : new Decision(Outcome.DEAD_LETTER, key, null, partial.ifUnknown());
    }

    /** A row that a bootstrap loaded, or that was kept for other columns, has not changed since its commit. */
    private @Nullable Row earlierRow(RowKey key, KeyState state) throws IOException {
        if (state.kept() != null && state.kept().layout() == layout) {
            return state.kept().row();
        }
        return state.status() == Status.LIVE ? committedRows.find(key) : null;
    }

    private Decision exclude(Change.OfRow change, KeyState key, Order order, @Nullable KeptRow kept, GroupState group) {
        return remove(change, key, order, kept, key.status() == Status.LIVE || group.replaying());
    }

    private static Decision remove(
            Change.OfRow change, KeyState key, Order order, @Nullable KeptRow kept, boolean send) {
        KeyState gone =
                new KeyState(send ? Status.DELETED : key.status(), order, Digest.NONE, kept, key.awaitedTombstones());
        return send
                ? new Decision(Outcome.DELETE, gone, write(change, null))
                : new Decision(Outcome.UNCHANGED, gone, null);
    }

    private byte @Nullable [] version(Change.OfRow change) {
        if (change instanceof Change.Upsert upsert) {
            return versions.of(upsert.row());
        }
        if (change instanceof Change.Partial partial) {
            return versions.of(partial.row());
        }
        return change instanceof Change.Delete delete ? versions.ofDelete(delete.before()) : null;
    }

    private static Write write(Change.OfRow change, @Nullable Row row) {
        return new Write(change.key(), row, change.stamp().time());
    }
}
