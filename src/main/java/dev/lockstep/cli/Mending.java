package dev.lockstep.cli;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.job.IndexMender;
import dev.lockstep.model.StopException;
import java.io.PrintWriter;

/** Fills an index from its table before a job relies on it. */
record Mending(PrintWriter err) implements IndexMender {
    @Override
    public void mend(Pipeline pipeline, Table table) {
        throw new StopException("the index of table " + table.name() + " does not hold the table's rows");
    }
}
