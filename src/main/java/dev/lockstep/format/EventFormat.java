package dev.lockstep.format;

import dev.lockstep.model.Change;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** One spelling of change events. */
interface EventFormat {
    /**
     * Reads the object that the parser stands on, to the input's end.
     *
     * @return whether it is a delete event, of whichever table
     */
    boolean decode(Json json, List<Encoding> encodings, Event event, Consumer<Change> out) throws IOException;
}
