package dev.lockstep.lake;

import dev.lockstep.scan.table.StoredTable;
import dev.lockstep.scan.table.TableFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.flink.util.function.BiFunctionWithException;
import org.apache.paimon.KeyValue;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.io.RollingFileWriter;
import org.apache.paimon.reader.RecordReaderIterator;
import org.apache.paimon.table.sink.CommitMessageImpl;

/** Merges the files of one pinned snapshot, bucket by bucket. Writers only add files, so they can go on meanwhile. */
final class Compaction {
    /** The level-0 files of a bucket that make a light compaction worth it. */
    static final int CROWDED = 100;

    /** Each file that is being merged takes memory. */
    private static final int MAX_MERGED = 128;

    private final StoredTable table;

    private record Merge(int bucket, List<DataFileMeta> before, List<DataFileMeta> after) {}

    Compaction(StoredTable table) {
        this.table = table;
    }

    /** Merges level 0 where it is crowded, and leaves large old files alone. */
    void light() throws IOException {
        thinOut(table.latest(), CROWDED);
    }

    /** Gives top-level files under the current schema, which hold just the pinned snapshot's live rows. */
    TableFiles full() throws IOException {
        return step(thinOut(table.latest(), MAX_MERGED + 1), this::mergeAll);
    }

    private TableFiles thinOut(TableFiles pinned, int limit) throws IOException {
        TableFiles files = pinned;
        while (files.buckets().values().stream()
                .anyMatch(bucket -> levelZero(bucket).size() >= limit)) {
            files = step(
                    files,
                    (bucket, all) -> levelZero(all).size() >= limit
                            ? mergeOldest(bucket, all)
                            : new Merge(bucket, List.of(), List.of()));
        }
        return files;
    }

    private TableFiles step(
            TableFiles files, BiFunctionWithException<Integer, List<DataFileMeta>, Merge, Exception> merger)
            throws IOException {
        List<Callable<Merge>> tasks = new ArrayList<>();
        files.buckets().forEach((bucket, all) -> tasks.add(() -> commit(merger.apply(bucket, all))));
        Map<Integer, List<DataFileMeta>> merged = new TreeMap<>();
        for (Merge merge : Workers.all(tasks)) {
            List<DataFileMeta> all = new ArrayList<>(files.buckets().get(merge.bucket()));
            all.removeAll(Set.copyOf(merge.before()));
            all.addAll(merge.after());
            merged.put(merge.bucket(), all);
        }
        return new TableFiles(files.snapshot(), merged);
    }

    private Merge commit(Merge merge) {
        if (!merge.before().isEmpty()) {
            Commits.commit(
                    table,
                    List.of(new CommitMessageImpl(
                            BinaryRow.EMPTY_ROW,
                            merge.bucket(),
                            table.buckets(),
                            DataIncrement.emptyIncrement(),
                            new CompactIncrement(merge.before(), merge.after(), List.of()))));
        }
        return merge;
    }

    /** Merges the oldest files of level 0 into the highest free level, along with the levels that are no larger. */
    private Merge mergeOldest(int bucket, List<DataFileMeta> files) throws Exception {
        List<DataFileMeta> picked =
                new ArrayList<>(levelZero(files).stream().limit(MAX_MERGED).toList());
        int target = 0;
        while (target < DataFiles.TOP_LEVEL) {
            int next = target + 1;
            List<DataFileMeta> level =
                    files.stream().filter(file -> file.level() == next).toList();
            if (target > 0 && rows(level) > rows(picked)) {
                break;
            }
            picked.addAll(level);
            target = next;
        }
        return new Merge(bucket, picked, rewrite(bucket, picked, target));
    }

    /** Keeps each large finished file that no newer record overlaps, and rewrites the key ranges between them. */
    private Merge mergeAll(int bucket, List<DataFileMeta> files) throws Exception {
        Merge merge = new Merge(bucket, new ArrayList<>(), new ArrayList<>());
        List<DataFileMeta> range = new ArrayList<>();
        for (List<DataFileMeta> section : table.sections(files)) {
            if (section.stream().allMatch(file -> isFinished(file) && file.fileSize() >= DataFiles.TARGET_BYTES / 2)) {
                finish(range, merge);
            } else {
                range.addAll(section);
            }
        }
        finish(range, merge);
        return merge;
    }

    private void finish(List<DataFileMeta> range, Merge merge) throws Exception {
        if (!range.stream().allMatch(this::isFinished)) {
            merge.before().addAll(range);
            merge.after().addAll(rewrite(merge.bucket(), range, DataFiles.TOP_LEVEL));
        }
        range.clear();
    }

    private boolean isFinished(DataFileMeta file) {
        return file.level() == DataFiles.TOP_LEVEL
                && file.schemaId() == table.paimon().schema().id();
    }

    @SuppressWarnings("try") // Paimon declares that closing may throw anything.
    private List<DataFileMeta> rewrite(int bucket, List<DataFileMeta> files, int level) throws Exception {
        RollingFileWriter<KeyValue, DataFileMeta> writer = DataFiles.writer(table, bucket, level);
        try (RecordReaderIterator<KeyValue> records =
                table.merge(bucket, files, table.paimon().rowType())) {
            while (records.hasNext()) {
                Workers.checkInterrupt();
                KeyValue record = records.next();
                if (record.isAdd() || level < DataFiles.TOP_LEVEL) {
                    writer.write(record);
                }
            }
            writer.close();
            return writer.result();
        } catch (Exception e) {
            writer.abort();
            throw e;
        }
    }

    /** Oldest first. */
    private static List<DataFileMeta> levelZero(List<DataFileMeta> files) {
        return files.stream()
                .filter(file -> file.level() == 0)
                .sorted(Comparator.comparingLong(DataFileMeta::maxSequenceNumber))
                .toList();
    }

    private static long rows(List<DataFileMeta> files) {
        return files.stream().mapToLong(DataFileMeta::rowCount).sum();
    }
}
