package dev.lockstep.config;

import java.io.Serializable;
import java.net.URI;

/** Where a table's first rows come from. */
public sealed interface Bootstrap extends Serializable {
    record Files(URI location) implements Bootstrap {}

    record Kudu(String table) implements Bootstrap {}
}
