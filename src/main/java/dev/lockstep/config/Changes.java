package dev.lockstep.config;

import java.io.Serializable;
import java.net.URI;

/** Where a table's changes come from. */
public sealed interface Changes extends Serializable {
    record Topic(String name, EventSettings events) implements Changes {}

    record Files(URI folder, EventSettings events) implements Changes {}

    record Kudu(String table) implements Changes {}

    record Snapshots(URI folder) implements Changes {}
}
