package dev.lockstep.source.scan;

import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import java.io.Serializable;
import org.apache.flink.util.Collector;

/** Turns what a scan reads into a job's own records. Each task has its own copy and calls it on one thread. */
public interface ScanMapper<T> extends Serializable {
    void row(Row row, Collector<T> out);

    void badRow(DeadLetter letter, Collector<T> out);
}
