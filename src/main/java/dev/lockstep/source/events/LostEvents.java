package dev.lockstep.source.events;

import dev.lockstep.model.StopException;

/** Events are gone that were never read. Going on would leave wrong rows for good. */
public final class LostEvents {
    private LostEvents() {}

    public static StopException inRecreated(String topic) {
        return because("topic " + topic + " was deleted and created again");
    }

    static StopException at(Object offsets) {
        return because(
                "Kafka no longer has the offsets " + offsets + ": retention removed them, or the topic was recreated");
    }

    private static StopException because(String cause) {
        return new StopException(cause + ". Changes may be lost. To load the table afresh, give it a current"
                + " copy under bootstrap: and run: lockstep bootstrap PIPELINE");
    }
}
