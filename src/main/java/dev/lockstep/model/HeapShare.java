package dev.lockstep.model;

import java.util.concurrent.atomic.AtomicInteger;

/** A part of the heap that all of a process's buffers of one kind divide evenly, however many tables there are. */
public final class HeapShare {
    private final long totalBytes;
    private final long maxBytesEach;
    private final AtomicInteger holders = new AtomicInteger();

    public HeapShare(double partOfHeap, long maxBytesEach) {
        this.totalBytes = (long) (Runtime.getRuntime().maxMemory() * partOfHeap);
        this.maxBytesEach = maxBytesEach;
    }

    public Holder join() {
        holders.incrementAndGet();
        return new Holder();
    }

    /** One buffer's claim, until it is closed. */
    public final class Holder implements AutoCloseable {
        private Holder() {}

        public boolean isExceededBy(long bytes) {
            return bytes > maxBytesEach || bytes * holders.get() > totalBytes;
        }

        @Override
        public void close() {
            holders.decrementAndGet();
        }
    }
}
