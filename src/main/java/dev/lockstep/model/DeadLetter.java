package dev.lockstep.model;

import org.jspecify.annotations.Nullable;

/**
 * Input that was not applied, kept whole.
 *
 * @param origin where it came from. The same input has the same origin when it is read again
 * @param key the record's key or, for a document, the {@link RowKey}
 * @param payload the original bytes
 * @param time when the input was recorded, in epoch milliseconds
 */
public record DeadLetter(
        Kind kind, String reason, String origin, byte @Nullable [] key, byte @Nullable [] payload, long time) {
    public enum Kind {
        /** A change event. */
        EVENT,
        /** A row of a scanned file or table. */
        ROW,
        /** A document that the index refused. The table has its row. */
        DOCUMENT
    }
}
