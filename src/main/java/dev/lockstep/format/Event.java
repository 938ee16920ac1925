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
    DeadLetter asDeadLetter(String reason) {
        return new DeadLetter(DeadLetter.Kind.EVENT, reason, place + offset, key, value, time);
    }
}
