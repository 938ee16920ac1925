package dev.lockstep.lake;

import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Write;
import dev.lockstep.scan.table.StoredTable;
import dev.lockstep.scan.table.TableKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.util.function.SupplierWithException;
import org.apache.paimon.KeyValue;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.io.RollingFileWriter;
import org.apache.paimon.memory.MemorySegment;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageImpl;
import org.apache.paimon.types.RowKind;

/**
 * Gathers one subtask's writes and turns them into a sorted level-0 file for each bucket.
 *
 * <p>Of two records of a key, the one with the higher sequence number wins. A flush holds a key once, so all its records
 * share one number. The numbers start above the table's, and follow the clock so that they also stay above those of a
 * lost run whose last commit is still under way.
 */
final class WriteBuffer {
    private final StoredTable table;
    private final TableKeys keys;
    private final RowBuilder keyRows;
    private final Queue<MemorySegment[]> sparePages = new ConcurrentLinkedQueue<>();
    private SortBuffer rows;
    private long sequence;

    WriteBuffer(StoredTable table) {
        this.table = table;
        keys = new TableKeys(table);
        keyRows = new RowBuilder(table.schema());
        rows = new SortBuffer(table, sparePages);
        sequence = table.latest()
                .all()
                .mapToLong(DataFileMeta::maxSequenceNumber)
                .max()
                .orElse(0);
    }

    void add(Write write) {
        Row row = write.row() == null ? keyRows.ofKey(write.key()) : write.row();
        rows.add(
                keys.bucket(row.binary()),
                keys.prefix(row.binary()),
                row.bytes(),
                write.row() == null ? RowKind.DELETE : RowKind.INSERT);
    }

    long bytes() {
        return rows.bytes();
    }

    /** Writes the files, which no reader sees until they are committed. */
    List<CommitMessage> flush() throws IOException {
        return write(table, rows, nextSequence());
    }

    /** Empties the buffer at once, and gives the {@link #flush} of what it held for another thread to run. */
    SupplierWithException<List<CommitMessage>, IOException> detach() {
        SortBuffer full = rows;
        long number = nextSequence();
        rows = new SortBuffer(table, sparePages);
        return () -> write(table, full, number);
    }

    private long nextSequence() {
        sequence = Math.max(sequence + 1, System.currentTimeMillis());
        return sequence;
    }

    private static List<CommitMessage> write(StoredTable table, SortBuffer rows, long sequence) throws IOException {
        TableKeys keys = new TableKeys(table);
        List<CommitMessage> written = new ArrayList<>();
        KeyValue record = new KeyValue();
        int count = rows.sort();
        for (int entry = 0; entry < count; ) {
            int bucket = rows.bucket(entry);
            RollingFileWriter<KeyValue, DataFileMeta> writer = DataFiles.writer(table, bucket, 0);
            try (writer) {
                while (entry < count && rows.bucket(entry) == bucket) {
                    BinaryRow row = rows.row(entry++);
                    writer.write(record.replace(keys.key(row), sequence, row.getRowKind(), row));
                }
            }
            written.add(new CommitMessageImpl(
                    BinaryRow.EMPTY_ROW,
                    bucket,
                    table.buckets(),
                    new DataIncrement(writer.result(), List.of(), List.of()),
                    CompactIncrement.emptyIncrement()));
        }
        rows.clear();
        return written;
    }
}
