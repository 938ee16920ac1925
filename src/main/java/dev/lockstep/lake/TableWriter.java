package dev.lockstep.lake;

import dev.lockstep.model.HeapShare;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.Write;
import dev.lockstep.scan.table.StoredTable;
import java.io.IOException;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.sink.CommitMessageSerializer;

/** Writes data files and sends their descriptions to the {@link TableCommitter}, ahead of each checkpoint's barrier. */
final class TableWriter extends AbstractStreamOperator<byte[]>
        implements OneInputStreamOperator<Write, byte[]>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    private static final HeapShare HEAP = new HeapShare(0.2, 64 << 20);

    private final Path folder;
    private transient WriteBuffer buffer;
    private transient HeapShare.Holder share;

    TableWriter(Path folder) {
        this.folder = folder;
        setChainingStrategy(ChainingStrategy.ALWAYS);
    }

    @Override
    @Initializer
    public void open() {
        buffer = new WriteBuffer(StoredTable.open(folder));
        share = HEAP.join();
    }

    @Override
    public void processElement(StreamRecord<Write> write) throws IOException {
        buffer.add(write.getValue());
        if (share.isExceededBy(buffer.bytes())) {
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
        IOUtils.closeAll(share, super::close);
    }

    private void flush() throws IOException {
        for (CommitMessage files : buffer.flush()) {
            output.collect(new StreamRecord<>(new CommitMessageSerializer().serialize(files)));
        }
    }
}
