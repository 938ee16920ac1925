package dev.lockstep.verify;

import com.google.common.collect.Iterators;
import dev.lockstep.job.join.KeyJoin;
import dev.lockstep.lake.RowFile;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Schema;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Locale;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.Collector;
import org.apache.flink.util.IOUtils;

/** Writes one task's part of the add and the delete table. */
final class DiffWriter extends KeyJoin.Joiner<Void> {
    private static final long serialVersionUID = 1L;

    private final Path folder;
    private final RowFile.Format format;
    private final String version;

    /** The rows' columns, then the flag and the version. */
    private final Schema written;

    private final LongCounter added = new LongCounter();
    private final LongCounter deleted = new LongCounter();
    private final ArrayDeque<RowFile> openFiles = new ArrayDeque<>();
    private transient RowBuilder rows;
    private transient RowFile additions;
    private transient RowFile deletions;

    DiffWriter(Path folder, RowFile.Format format, Schema written, String version) {
        this.folder = folder;
        this.format = format;
        this.written = written;
        this.version = version;
    }

    static Diff.Counts counts(JobExecutionResult result) {
        return new Diff.Counts(
                result.<Long>getAccumulatorResult(DiffFolder.ADD),
                result.<Long>getAccumulatorResult(DiffFolder.DELETE));
    }

    @Override
    @Initializer
    public void open(OpenContext context) throws IOException {
        rows = new RowBuilder(written);
        additions = create(DiffFolder.ADD, added);
        deletions = create(DiffFolder.DELETE, deleted);
    }

    private RowFile create(String table, LongCounter count) throws IOException {
        getRuntimeContext().addAccumulator(table, count);
        int task = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask();
        String name = String.format(Locale.ROOT, "%s/%s%05d%s", table, DiffFolder.FILE_PREFIX, task, format.suffix());
        openFiles.add(format.create(new Path(folder, name), written));
        return openFiles.getLast();
    }

    @Override
    public void join(byte[] key, Iterator<Row> older, Iterator<Row> newer, Collector<Void> out) throws IOException {
        if (!newer.hasNext()) {
            while (older.hasNext()) {
                deletions.write(flagged(older.next(), 0));
                deleted.add(1L);
            }
        }
        // Both sides come in the order of their bytes, so one pass finds each new row's twin.
        Row old = Iterators.getNext(older, null);
        while (newer.hasNext()) {
            Row row = newer.next();
            while (old != null && Arrays.compareUnsigned(old.bytes(), row.bytes()) < 0) {
                old = Iterators.getNext(older, null);
            }
            if (!row.equals(old)) {
                additions.write(flagged(row, 1));
                added.add(1L);
            }
        }
    }

    private Row flagged(Row row, int valid) {
        rows.start();
        for (int column = 0; column < written.size() - 2; column++) {
            rows.add(row.get(column, written.type(column)));
        }
        rows.add(valid);
        rows.add(version);
        return rows.build();
    }

    @Override
    public void finish() throws IOException {
        while (!openFiles.isEmpty()) {
            openFiles.remove().close();
        }
    }

    @Override
    public void close() {
        IOUtils.closeAllQuietly(openFiles);
    }
}
