package dev.lockstep.job.bootstrap;

import dev.lockstep.deadletter.DeadLetterWriter;
import dev.lockstep.model.Change;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Stamp;
import dev.lockstep.model.StopException;
import dev.lockstep.source.scan.ScanMapper;
import dev.lockstep.source.scan.ScannedRows;
import java.io.IOException;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.Collector;

/** Passes a copy's rows on, and keeps those that cannot be read or have no key as dead letters. */
final class GoodRows extends RichFlatMapFunction<Change, Row> {
    static final String ORIGIN = "bootstrap";

    private static final long serialVersionUID = 1L;

    private final Path folder;
    private final boolean overRows;
    private transient DeadLetterWriter letters;

    /** The step before: it makes a change of each row. */
    record Keying(Schema schema, Stamp stamp) implements ScanMapper<Change> {
        @Override
        public void row(Row row, Collector<Change> out) {
            out.collect(ScannedRows.change(schema, row, stamp, () -> ORIGIN));
        }

        @Override
        public void badRow(DeadLetter letter, Collector<Change> out) {
            out.collect(new Change.Rejected(letter));
        }
    }

    GoodRows(Path folder, boolean overRows) {
        this.folder = folder;
        this.overRows = overRows;
    }

    @Override
    @Initializer
    public void open(OpenContext context) {
        letters = new DeadLetterWriter(folder);
    }

    @Override
    public void flatMap(Change change, Collector<Row> out) throws IOException {
        if (change instanceof Change.Upsert upsert) {
            out.collect(upsert.row());
            return;
        }
        DeadLetter letter = ((Change.Rejected) change).letter();
        if (overRows) {
            throw new StopException(
                    letter.origin() + ": " + letter.reason()
                            + ". Over a filled table, a row that cannot be read would count as deleted. Mend it and run bootstrap again");
        }
        letters.add(letter);
    }

    @Override
    public void close() throws IOException {
        letters.close();
    }
}
