package dev.lockstep.format;

import dev.lockstep.model.DeadLetter;
import org.jspecify.annotations.Nullable;

/**
 * One Kafka record, or one line of an event file.
 *
 * @param place with {@code offset} appended, the event's origin
 * @param time when it was recorded, in epoch milliseconds
 */
public record Event(
        byte @Nullable [] key, byte @Nullable [] value, String place, long offset, int partition, long time) {
    private static final long NO_OFFSET = -1;

    /** The event that a dead letter holds. */
    public static Event of(DeadLetter letter) {
        return new Event(letter.key(), letter.payload(), letter.origin(), NO_OFFSET, 0, letter.time());
    }

    public DeadLetter asDeadLetter(String reason) {
        return new DeadLetter(
                DeadLetter.Kind.EVENT, reason, offset == NO_OFFSET ? place : place + offset, key, value, time);
    }
}
