package dev.lockstep.lake;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.lockstep.model.HeapShare;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.Write;
import dev.lockstep.scan.table.StoredTable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.types.Either;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.concurrent.FutureUtils;
import org.apache.flink.util.function.SupplierWithException;
import org.apache.paimon.table.sink.CommitMessage;

/**
 * Writes data files and tells the {@link TableCommitter} of them ahead of each checkpoint's barrier: by their description,
 * or by the name of a {@linkplain Receipts receipt}. A checkpoint's files are written on another thread, so that changes go
 * on reaching the index meanwhile.
 */
final class TableWriter extends AbstractStreamOperator<Either<byte[], String>>
        implements OneInputStreamOperator<Write, Either<byte[], String>>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    private static final HeapShare HEAP = new HeapShare(0.2, 64 << 20);

    private final Path folder;
    private transient WriteBuffer buffer;
    private transient HeapShare.Holder share;
    private transient ExecutorService thread;
    private transient CompletableFuture<Void> detached;
    private transient long detachedBytes;

    TableWriter(Path folder) {
        this.folder = folder;
        setChainingStrategy(ChainingStrategy.ALWAYS);
    }

    @Override
    @Initializer
    public void open() {
        buffer = new WriteBuffer(StoredTable.open(folder));
        share = HEAP.join();
        thread = Executors.newSingleThreadExecutor(new ThreadFactoryBuilder()
                .setNameFormat("table-writer-%d")
                .setDaemon(true)
                .build());
        detached = FutureUtils.completedVoidFuture();
    }

    @Override
    public void processElement(StreamRecord<Write> write) throws IOException, InterruptedException, ExecutionException {
        buffer.add(write.getValue());
        if (share.isExceededBy(buffer.bytes() + detachedBytes)) {
            awaitDetached();
            if (share.isExceededBy(buffer.bytes())) {
                flush();
            }
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint)
            throws IOException, InterruptedException, ExecutionException {
        awaitDetached();
        if (buffer.bytes() == 0) {
            // An idle table needs no receipt, but gives up its memory.
            flush();
            return;
        }
        detachedBytes = buffer.bytes();
        SupplierWithException<List<CommitMessage>, IOException> files = buffer.detach();
        String receipt = Receipts.newName();
        output.collect(new StreamRecord<>(Either.Right(receipt)));
        detached = CompletableFuture.runAsync(() -> write(files, receipt), thread);
    }

    @Override
    public void endInput() throws IOException, InterruptedException, ExecutionException {
        awaitDetached();
        flush();
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(thread == null ? null : () -> Workers.stop(thread), share, super::close);
    }

    private void write(SupplierWithException<List<CommitMessage>, IOException> files, String receipt) {
        try {
            new Receipts(folder).write(receipt, Commits.serialize(files.get()));
        } catch (Throwable failure) {
            if (!thread.isShutdown()) {
                getContainingTask()
                        .getEnvironment()
                        .failExternally(new IOException("cannot write to " + folder, failure));
            }
        }
    }

    private void awaitDetached() throws InterruptedException, ExecutionException {
        detached.get();
        detachedBytes = 0;
    }

    private void flush() throws IOException {
        List<CommitMessage> files = buffer.flush();
        if (!files.isEmpty()) {
            output.collect(new StreamRecord<>(Either.Left(Commits.serialize(files))));
        }
    }
}
