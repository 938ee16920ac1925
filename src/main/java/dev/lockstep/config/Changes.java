package dev.lockstep.config;

import java.io.Serializable;
import java.net.URI;

/** Where a table's changes come from. */
public sealed interface Changes extends Serializable {
    /** A log of change events, as opposed to a table that is scanned. */
    sealed interface OfEvents extends Changes {
        EventSettings events();
    }

    record Topic(String name, EventSettings events) implements OfEvents {}

    record Files(URI folder, EventSettings events) implements OfEvents {}

    record Kudu(String table) implements Changes {}

    record Snapshots(URI folder) implements Changes {}
}
