package dev.lockstep.job.join;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.Row;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Gathers rows by the task that joins them, so that Flink's cost per record is paid once a pack. */
final class RowPacker extends AbstractStreamOperator<RowPack> implements OneInputStreamOperator<Row, RowPack> {
    private static final long serialVersionUID = 1L;
    private static final Hasher64 HASHER = Hashing.komihash5_0();
    private static final int PACK_BYTES = 32 << 10;

    private final KeyJoin.Key keyOfRow;
    private final int tasks;
    private transient ByteBuffer[] packs;

    RowPacker(KeyJoin.Key keyOfRow, int tasks) {
        this.keyOfRow = keyOfRow;
        this.tasks = tasks;
        this.chainingStrategy = ChainingStrategy.ALWAYS;
    }

    @Override
    @Initializer
    public void open() {
        packs = new ByteBuffer[tasks];
        Arrays.setAll(packs, task -> ByteBuffer.allocate(PACK_BYTES));
    }

    @Override
    public void processElement(StreamRecord<Row> element) {
        byte[] row = element.getValue().bytes();
        byte[] key = keyOfRow.of(element.getValue());
        long hash = HASHER.hashBytesToLong(key);
        // The upper half picks the task, and the lower half the order within it.
        int task = (int) (((hash >>> 32) * tasks) >>> 32);
        int size = RowPack.HEADER + key.length + row.length;
        if (size > packs[task].remaining()) {
            send(task);
            packs[task] = size > PACK_BYTES || packs[task].capacity() > PACK_BYTES
                    ? ByteBuffer.allocate(Math.max(size, PACK_BYTES))
                    : packs[task].clear();
        }
        RowPack.put(packs[task], (int) hash, key, row);
    }

    @Override
    public void finish() {
        for (int task = 0; task < tasks; task++) {
            send(task);
        }
    }

    private void send(int task) {
        byte[] entries = Arrays.copyOf(packs[task].array(), packs[task].position());
        output.collect(new StreamRecord<>(new RowPack(task, entries)));
    }
}
