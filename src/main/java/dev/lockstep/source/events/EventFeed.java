package dev.lockstep.source.events;

import dev.lockstep.config.EventSettings;
import dev.lockstep.config.Table;
import dev.lockstep.format.Event;
import dev.lockstep.format.EventDecoder;
import dev.lockstep.model.Change;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.StopException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decodes one reader's events, and stops a new table that can read none of them: that is a wrong setting. */
final class EventFeed {
    private static final int HOPELESS_AFTER = 1000;

    private final String table;
    private final EventDecoder decoder;
    private boolean proven;
    private int failures;
    private @Nullable DeadLetter firstFailure;

    EventFeed(Table table, EventSettings settings, boolean newTable) {
        this.table = table.name();
        this.decoder = new EventDecoder(table, settings);
        this.proven = !newTable;
    }

    void decode(Event event, Consumer<Change> out) {
        decoder.decode(event, proven ? out : out.andThen(this::watch));
    }

    private void watch(Change change) {
        if (change instanceof Change.Rejected rejected) {
            firstFailure = firstFailure == null ? rejected.letter() : firstFailure;
            if (++failures >= HOPELESS_AFTER) {
                throw new StopException("table " + table + ": none of the first " + HOPELESS_AFTER
                        + " events can be read, so a setting must be wrong. The first, at " + firstFailure.origin()
                        + ": " + firstFailure.reason());
            }
        } else if (change instanceof Change.Upsert) {
            proven = true;
        }
    }
}
