package dev.lockstep.reconcile;

import com.google.common.collect.ImmutableList;
import dev.lockstep.model.Position;
import dev.lockstep.model.Stamp;
import dev.lockstep.reconcile.KeyState.Order;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The truncates that a key group has accepted.
 *
 * @param swept how many of them have been applied to every key
 * @param recent the ones not yet swept, and at least the last, oldest first
 */
record Truncates(int count, int swept, List<Stamp> recent) {
    static final Truncates NONE = new Truncates(0, 0, List.of());

    /** With one more, unless that is at or below the last. */
    Truncates with(Stamp truncate) {
        if (count > 0 && isAtOrAfter(last().position(), last().time(), truncate)) {
            return this;
        }
        return new Truncates(
                count + 1,
                swept,
                ImmutableList.<Stamp>builder().addAll(recent).add(truncate).build());
    }

    Truncates sweptUpTo(int done) {
        int keep = Math.min(recent.size(), Math.max(1, count - done));
        return new Truncates(count, done, List.copyOf(recent.subList(recent.size() - keep, recent.size())));
    }

    boolean needsSweep() {
        return swept < count;
    }

    /** Whether a change that arrives now is older than the last truncate. */
    boolean hides(Stamp change) {
        return count > 0 && Ordering.precedes(change.position(), change.time(), last().position(), last().time());
    }

    /** The order of a key that state does not know, for judging a change that arrives out of turn. */
    Order orderOfUnknownKey() {
        return count == 0 ? Order.NONE : new Order(last().position(), last().time(), last().offset(), null, count);
    }

    /** The first unswept truncate that deletes a row which arrived before it, or null. */
    @Nullable
    Stamp deleting(Order row) {
        for (int number = Math.max(swept, row.truncates()); number < count; number++) {
            Stamp truncate = recent.get(recent.size() - (count - number));
            if (!survives(row, truncate)) {
                return truncate;
            }
        }
        return null;
    }

    private Stamp last() {
        return recent.get(recent.size() - 1);
    }

    private static boolean survives(Order row, Stamp truncate) {
        Position position = row.position();
        if (position == null || truncate.position() == null || !position.inSameLog(truncate.position())) {
            return Ordering.isClearlyLater(row.time(), truncate.time());
        }
        // A snapshot's position is where the log went on, so a truncate found there came after it.
        return position.snapshot()
                ? Ordering.precedes(truncate.position(), truncate.time(), position, row.time())
                : isAtOrAfter(position, row.time(), truncate);
    }

    private static boolean isAtOrAfter(@Nullable Position known, long time, Stamp truncate) {
        Position cut = truncate.position();
        if (known == null || cut == null || !known.inSameLog(cut) || known.isBefore(cut)) {
            return false;
        }
        return !cut.isBefore(known) || Ordering.precedes(cut, truncate.time(), known, time);
    }
}
