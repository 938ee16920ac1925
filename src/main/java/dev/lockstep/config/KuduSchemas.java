package dev.lockstep.config;

import dev.lockstep.model.Schema;
import java.io.IOException;

/** Asks Kudu for a table's columns and primary key, when the pipeline file leaves them out. */
public interface KuduSchemas {
    Schema of(KuduSettings kudu, String table) throws IOException;
}
