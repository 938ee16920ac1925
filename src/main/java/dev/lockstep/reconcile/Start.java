package dev.lockstep.reconcile;

import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.api.common.functions.RuntimeContext;

/** How the job began, as far as a reconciler has to know. */
public interface Start extends Serializable {
    /** The filling of the table that restored state has to describe. */
    String generation();

    /** A number that changes with the table's columns. */
    long layout();

    /** Whether the sinks may be ahead of this subtask's restored state. Asked once for each attempt. */
    boolean needsReplay(RuntimeContext context) throws IOException;
}
