package dev.lockstep.index;

import dev.lockstep.model.HeapShare;
import dev.lockstep.model.Write;
import java.io.IOException;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/** Collects writes while a thread of its own delivers the batch before them. One batch at a time keeps keys in order. */
final class Sender {
    /** For the batch that waits. As much again is on its way. */
    private static final HeapShare HEAP = new HeapShare(1.0 / 16, 64 << 20);

    /** A larger batch means that the job is behind, and needs all its subtasks to write at once. */
    private static final long SMALL_BYTES = 1 << 20;

    private final HeapShare.Holder share = HEAP.join();
    private final Lock turn;
    private final Thread thread;
    private Waiting waiting = new Waiting();
    private boolean delivering;
    private boolean hurried;
    private long wakesAt;
    private @Nullable Throwable failure;

    /**
     * @param turn is held while a small batch is delivered
     * @param failed is told at once of a failure, which {@link #add} and {@link #flush} throw too
     */
    Sender(String name, Lock turn, ThrowingConsumer<Waiting, IOException> deliver, Consumer<Throwable> failed) {
        this.turn = turn;
        thread = new Thread(() -> run(deliver, failed), name);
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    /** Blocks while both batches are full. */
    synchronized void add(Write write) throws IOException, InterruptedException {
        waiting.add(write, System.currentTimeMillis());
        if (share.isExceededBy(waiting.bytes())) {
            handOver();
        } else if (waiting.dueAt() < wakesAt) {
            wakesAt = 0;
            notifyAll();
        }
    }

    /** Returns when every write so far is delivered. */
    synchronized void flush() throws IOException, InterruptedException {
        handOver();
        while (delivering) {
            await();
        }
    }

    /** Gives up what is not delivered. */
    void stop() throws InterruptedException {
        share.close();
        thread.interrupt();
        thread.join();
    }

    private void handOver() throws IOException, InterruptedException {
        while (!waiting.isEmpty()) {
            hurried = true;
            notifyAll();
            await();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private void await() throws IOException, InterruptedException {
        if (failure != null) {
            ExceptionUtils.rethrowIOException(failure);
        }
        wait();
    }

    private void run(ThrowingConsumer<Waiting, IOException> deliver, Consumer<Throwable> failed) {
        try {
            while (true) {
                awaitDue();
                deliverNext(deliver);
            }
        } catch (InterruptedException | IOException | RuntimeException | Error e) {
            synchronized (this) {
                failure = e;
                notifyAll();
            }
            if (!(e instanceof InterruptedException) && !Thread.interrupted()) {
                failed.accept(e);
            }
        }
    }

    private void deliverNext(ThrowingConsumer<Waiting, IOException> deliver) throws IOException, InterruptedException {
        Waiting batch;
        turn.lockInterruptibly();
        try {
            batch = takeBatch();
            if (batch.bytes() <= SMALL_BYTES) {
                deliver.accept(batch);
                return;
            }
        } finally {
            turn.unlock();
        }
        deliver.accept(batch);
    }

    private synchronized void awaitDue() throws InterruptedException {
        delivering = false;
        notifyAll();
        for (long now = System.currentTimeMillis();
                !hurried && waiting.dueAt() > now;
                now = System.currentTimeMillis()) {
            wakesAt = waiting.dueAt();
            wait(wakesAt - now);
        }
        wakesAt = 0;
    }

    private synchronized Waiting takeBatch() {
        Waiting batch = waiting;
        waiting = new Waiting();
        delivering = true;
        hurried = false;
        notifyAll();
        return batch;
    }
}
