package dev.lockstep.lake;

import com.google.common.primitives.Longs;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Write;
import dev.lockstep.scan.table.StoredTable;
import dev.lockstep.scan.table.TableKeys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.paimon.KeyValue;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.io.CompactIncrement;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataIncrement;
import org.apache.paimon.io.RollingFileWriter;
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
    /** The objects around a row's bytes. */
    private static final int OVERHEAD_BYTES = 200;

    private final StoredTable table;
    private final TableKeys keys;
    private final RowBuilder keyRows;
    private final List<List<Entry>> buckets = new ArrayList<>();
    private final Comparator<InternalRow> rowOrder;
    private final boolean hasTextKey;
    private long sequence;
    private long bytes;

    /** The prefix orders most pairs without a look at the rows. */
    private record Entry(long prefix, BinaryRow row, RowKind kind) {}

    WriteBuffer(StoredTable table) {
        this.table = table;
        keys = new TableKeys(table);
        keyRows = new RowBuilder(table.schema());
        rowOrder = table.rowOrder();
        hasTextKey = table.schema().key().size() == 1
                && table.schema().type(table.schema().key().get(0)).kind() == Kind.STRING;
        sequence = table.latest()
                .all()
                .mapToLong(DataFileMeta::maxSequenceNumber)
                .max()
                .orElse(0);
        for (int bucket = 0; bucket < table.buckets(); bucket++) {
            buckets.add(new ArrayList<>());
        }
    }

    void add(Write write) {
        Row row = write.row() == null ? keyRows.ofKey(write.key()) : write.row();
        long prefix = hasTextKey ? Longs.fromByteArray(Arrays.copyOf(write.key().bytes(), Long.BYTES)) : 0;
        buckets.get(keys.bucket(row.binary()))
                .add(new Entry(prefix, row.binary(), write.row() == null ? RowKind.DELETE : RowKind.INSERT));
        bytes += row.bytes().length + OVERHEAD_BYTES;
    }

    long bytes() {
        return bytes;
    }

    /** Writes the files, which no reader sees until they are committed. */
    List<CommitMessage> flush() throws IOException {
        sequence = Math.max(sequence + 1, System.currentTimeMillis());
        List<CommitMessage> written = new ArrayList<>();
        for (int bucket = 0; bucket < buckets.size(); bucket++) {
            List<Entry> entries = buckets.set(bucket, new ArrayList<>());
            if (!entries.isEmpty()) {
                written.add(new CommitMessageImpl(
                        BinaryRow.EMPTY_ROW,
                        bucket,
                        table.buckets(),
                        new DataIncrement(write(bucket, entries), List.of(), List.of()),
                        CompactIncrement.emptyIncrement()));
            }
        }
        bytes = 0;
        return written;
    }

    private List<DataFileMeta> write(int bucket, List<Entry> entries) throws IOException {
        // The sort is stable, so a key's last entry is its newest.
        entries.sort(this::compare);
        KeyValue record = new KeyValue();
        RollingFileWriter<KeyValue, DataFileMeta> writer = DataFiles.writer(table, bucket, 0);
        try (writer) {
            for (int at = 0; at < entries.size(); at++) {
                Entry entry = entries.get(at);
                if (at + 1 == entries.size() || compare(entry, entries.get(at + 1)) != 0) {
                    writer.write(record.replace(keys.key(entry.row()), sequence, entry.kind(), entry.row()));
                }
            }
        }
        return writer.result();
    }

    private int compare(Entry left, Entry right) {
        int order = Long.compareUnsigned(left.prefix(), right.prefix());
        return order != 0 ? order : rowOrder.compare(left.row(), right.row());
    }
}
