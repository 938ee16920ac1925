package dev.lockstep.model;

import java.util.BitSet;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What every source yields, and the reconciler decides on. */
public sealed interface Change {
    RowKey key();

    /** Sends a {@link Truncate} to every key group. */
    static void truncate(Stamp stamp, Consumer<Change> out) {
        KeyGroups.KEYS.forEach(group -> out.accept(new Truncate(group, stamp)));
    }

    /** Sends a {@link CaughtUp} to every key group. */
    static void caughtUp(int part, int parts, Consumer<Change> out) {
        KeyGroups.KEYS.forEach(group -> out.accept(new CaughtUp(group, part, parts)));
    }

    /** A change of one row. */
    sealed interface OfRow extends Change {
        Stamp stamp();
    }

    /**
     * A whole row.
     *
     * @param keepRow whether later events may omit values of this row, so that state has to hold it
     */
    record Upsert(RowKey key, Row row, Stamp stamp, boolean keepRow) implements OfRow {}

    /**
     * A row whose {@code omitted} columns did not change and were not sent.
     *
     * @param ifUnknown what to record when the earlier row is not to be had
     */
    record Partial(RowKey key, Row row, Stamp stamp, BitSet omitted, DeadLetter ifUnknown) implements OfRow {}

    /** A delete event. {@code before} holds the version column, where the event has it. */
    record Delete(RowKey key, @Nullable Row before, Stamp stamp) implements OfRow {}

    /** A Kafka record with a key and no value. */
    record Tombstone(RowKey key, Stamp stamp) implements OfRow {}

    /** A row of a full scan of which only the key can be read. The earlier row stays, and outlives the scan's truncate. */
    record Unreadable(RowKey key, Stamp stamp, DeadLetter letter) implements OfRow {}

    /** A change of a row that the sinks may hold otherwise than state says, so that it is decided as in a replay. */
    record Forced(OfRow change) implements Change {
        @Override
        public RowKey key() {
            return change.key();
        }
    }

    /** Every row older than the stamp is gone. It also ends a full scan, whose rows carry the same position. */
    record Truncate(RowKey key, Stamp stamp) implements Change {}

    /** One of the source's {@code parts} has delivered all that it held when this attempt of the job began. */
    record CaughtUp(RowKey key, int part, int parts) implements Change {}

    /** Something about the input that the user should hear once. */
    record Notice(Kind kind, String name) implements Change {
        private static final int MAX_NAME_LENGTH = 100;

        public enum Kind {
            UNLISTED_FIELD,
            MISSING_FIELD,
            HALF_WRITTEN_FILE
        }

        public String text() {
            String shown = StringUtils.abbreviate(name, MAX_NAME_LENGTH).replaceAll("\\p{Cc}", "?");
            return switch (kind) {
                case UNLISTED_FIELD ->
                    "the events have a field " + shown + ", which is left out. Add it to columns to keep it";
                case MISSING_FIELD -> "some events have no field " + shown + ", so the column is NULL in their rows";
                case HALF_WRITTEN_FILE ->
                    "the last line of " + shown + " is half-written, and is read when it is complete";
            };
        }

        @Override
        public RowKey key() {
            return KeyGroups.KEYS.get(0);
        }
    }

    /** Input that could not be read. */
    record Rejected(DeadLetter letter) implements Change {
        @Override
        public RowKey key() {
            return KeyGroups.KEYS.get(0);
        }
    }
}
