package dev.lockstep.lake;

import dev.lockstep.model.Initializer;
import dev.lockstep.model.Write;
import dev.lockstep.scan.table.StoredTable;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageSerializer;

/** Writes data files and sends their descriptions to the {@link TableCommitter}, ahead of each checkpoint's barrier. */
final class TableWriter extends AbstractStreamOperator<byte[]>
        implements OneInputStreamOperator<Write, byte[]>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    /** What all writers of this process share, whatever their table. */
    private static final long BUDGET_BYTES = Runtime.getRuntime().maxMemory() / 5;

    private static final long MAX_BUFFER_BYTES = 64L << 20;
    private static final AtomicInteger OPEN_WRITERS = new AtomicInteger();

    private final Path folder;
    private transient WriteBuffer buffer;
    private transient boolean counted;

    TableWriter(Path folder) {
        this.folder = folder;
        setChainingStrategy(ChainingStrategy.ALWAYS);
    }

    @Override
    @Initializer
    public void open() {
        buffer = new WriteBuffer(StoredTable.open(folder));
        OPEN_WRITERS.incrementAndGet();
        counted = true;
    }

    @Override
    public void processElement(StreamRecord<Write> write) throws IOException {
        buffer.add(write.getValue());
        if (buffer.bytes() > MAX_BUFFER_BYTES || buffer.bytes() * OPEN_WRITERS.get() > BUDGET_BYTES) {
            flush();
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws IOException {
        flush();
    }

    @Override
    public void endInput() throws IOException {
        flush();
    }

    @Override
    public void close() throws Exception {
        if (counted) {
            OPEN_WRITERS.decrementAndGet();
        }
        super.close();
    }

    private void flush() throws IOException {
        for (CommitMessage files : buffer.flush()) {
            output.collect(new StreamRecord<>(new CommitMessageSerializer().serialize(files)));
        }
    }
}
