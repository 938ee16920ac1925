package dev.lockstep.format;

import com.google.common.base.CharMatcher;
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

    /** The event that a dead letter holds. */
    public static Event of(DeadLetter letter) {
        String place = CharMatcher.inRange('0', '9').trimTrailingFrom(letter.origin());
        long offset = Long.parseLong(letter.origin().substring(place.length()));
        return new Event(letter.key(), letter.payload(), place, offset, 0, letter.time());
    }

    public DeadLetter asDeadLetter(String reason) {
        return new DeadLetter(DeadLetter.Kind.EVENT, reason, place + offset, key, value, time);
    }
}
