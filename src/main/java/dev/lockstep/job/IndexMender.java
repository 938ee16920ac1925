package dev.lockstep.job;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;

/** Makes a table's index equal to the table, while no job writes to either. */
public interface IndexMender {
    void mend(Pipeline pipeline, Table table) throws Exception;
}
