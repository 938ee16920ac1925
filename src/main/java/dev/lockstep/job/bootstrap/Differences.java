package dev.lockstep.job.bootstrap;

import dev.lockstep.config.Table;
import dev.lockstep.deadletter.DeadLetterWriter;
import dev.lockstep.job.join.KeyJoin;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.Metric;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Tally;
import dev.lockstep.model.Write;
import dev.lockstep.reconcile.VersionColumn;
import dev.lockstep.source.scan.ScannedRows;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Compares each key's row in the copy with the table's. It gives the key's write, and whether the sinks need it. */
final class Differences extends KeyJoin.Joiner<Tuple2<Write, Boolean>> {
    private static final long serialVersionUID = 1L;

    private final Table table;
    private final VersionColumn versions;
    private final Path letterFolder;
    private final long time;

    private transient DeadLetterWriter letters;
    private transient Tally upserts;
    private transient Tally deletes;
    private transient Tally unchanged;

    Differences(Table table, Path letterFolder, long time) {
        this.table = table;
        this.versions = VersionColumn.of(table);
        this.letterFolder = letterFolder;
        this.time = time;
    }

    @Override
    @Initializer
    public void open(OpenContext context) {
        letters = new DeadLetterWriter(letterFolder);
        upserts = new Tally(getRuntimeContext(), table.name(), Metric.UPSERTS);
        deletes = new Tally(getRuntimeContext(), table.name(), Metric.DELETES);
        unchanged = new Tally(getRuntimeContext(), table.name(), Metric.UNCHANGED);
    }

    @Override
    public void join(byte[] key, Iterator<Row> copied, Iterator<Row> stored, Collector<Tuple2<Write, Boolean>> out)
            throws IOException {
        Row newest = newest(copied);
        Row row = newest != null && table.filter().passes(newest) ? newest : null;
        Row old = stored.hasNext() ? stored.next() : null;
        if (row == null && old == null) {
            return;
        }
        boolean differs = row == null || !row.equals(old);
        (row == null ? deletes : differs ? upserts : unchanged).add(1);
        out.collect(Tuple2.of(new Write(new RowKey(key), row, time), differs));
    }

    @Override
    public void finish() throws IOException {
        letters.flush();
    }

    /** A table that was appended to holds a key more than once. Where the version does not decide, nothing is lost. */
    private @Nullable Row newest(Iterator<Row> rows) throws IOException {
        Row newest = rows.hasNext() ? rows.next() : null;
        while (newest != null && rows.hasNext()) {
            Row other = rows.next();
            int order = Arrays.compareUnsigned(versions.of(other), versions.of(newest));
            if (order > 0) {
                newest = other;
            } else if (order == 0 && !other.equals(newest)) {
                letters.add(ScannedRows.letter(
                        table.schema(),
                        other,
                        "another row has the same key, and no version tells which is newer",
                        GoodRows.ORIGIN));
            }
        }
        return newest;
    }
}
