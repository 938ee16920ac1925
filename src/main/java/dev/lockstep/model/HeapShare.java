package dev.lockstep.model;

import java.util.concurrent.atomic.AtomicInteger;

/** A part of the heap that all of a process's buffers of one kind divide evenly, however many tables there are. */
public final class HeapShare {
    /** The objects of more writes than this outlive a young collection, and have to be copied. */
    private static final long SHORT_LIVED_WRITES = 25_000;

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

        /** Whether a buffer that merges writes by key is full: early, if hardly any write has met another. */
        public boolean isFilledBy(long bytes, long writes, long merged) {
            return isExceededBy(bytes) || (writes > SHORT_LIVED_WRITES && merged < writes / 100);
        }

        @Override
        public void close() {
            holders.decrementAndGet();
        }
    }
}
