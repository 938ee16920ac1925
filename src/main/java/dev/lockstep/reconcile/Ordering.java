package dev.lockstep.reconcile;

import dev.lockstep.model.Position;
import dev.lockstep.model.Stamp;
import dev.lockstep.reconcile.KeyState.Order;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which of two changes is the older. Dropping a real change is the worst fault, so every answer needs proof. */
final class Ordering {
    /** Source time goes backwards in normal use, but does not run ahead of the log by this much. */
    private static final long CLOCK_SLACK_MILLIS = 60_000;

    private Ordering() {}

    static boolean isStale(Stamp change, byte @Nullable [] version, Order key) {
        if (change.position() == null) {
            return version != null && key.version() != null && Arrays.compareUnsigned(version, key.version()) < 0;
        }
        // A transaction that was open across a snapshot streams with a lower position than the snapshot's rows.
        if (key.position() != null
                && key.position().snapshot()
                && !change.position().snapshot()) {
            return false;
        }
        return precedes(change.position(), change.time(), key.position(), key.time());
    }

    /** For a dead letter that is replayed: its place in the order of arrival is lost, so doubt counts against it. */
    static boolean isNewer(Stamp change, byte @Nullable [] version, Order key) {
        if (change.position() != null
                && key.position() != null
                && change.position().inSameLog(key.position())) {
            return precedes(key.position(), key.time(), change.position(), change.time());
        }
        int byVersion = version == null || key.version() == null ? 0 : Arrays.compareUnsigned(version, key.version());
        if (byVersion != 0) {
            return byVersion > 0;
        }
        return change.time() == key.time() ? change.offset() > key.offset() : change.time() > key.time();
    }

    /** A lower position is earlier, unless its time is so much later that the log must have been reset. */
    static boolean precedes(@Nullable Position position, long time, @Nullable Position other, long otherTime) {
        return position != null && other != null && position.isBefore(other) && !isClearlyLater(time, otherTime);
    }

    static boolean isClearlyLater(long time, long otherTime) {
        return time - otherTime > CLOCK_SLACK_MILLIS;
    }

    /** The key's order once it has accepted a change. What the change lacks stays as it was. */
    static Order after(Order key, Stamp change, byte @Nullable [] version, int truncates) {
        boolean keepsPosition = change.position() == null && key.position() != null;
        return new Order(
                keepsPosition ? key.position() : change.position(),
                keepsPosition ? key.time() : Math.max(key.time(), change.time()),
                change.position() == null ? change.offset() : 0,
                version == null ? key.version() : version,
                truncates);
    }
}
