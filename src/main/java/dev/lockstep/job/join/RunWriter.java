package dev.lockstep.job.join;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes the entries of {@link RowPack}s to a temporary file, in runs that are ordered by hash, key and row. */
final class RunWriter implements Closeable {
    private static final int RUN_BYTES = 16 << 20;
    private static final int SMALLEST_READ = 8 << 10;
    private static final int BLOCK_BYTES = 128 << 10;

    private final FileChannel file;
    private final List<Long> runEnds = new ArrayList<>();
    private final ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
    private ByteBuffer entries = ByteBuffer.allocate(0);

    /** Each entry's hash above its offset, so that sorting moves plain numbers. */
    private long[] order = new long[1024];

    private long[] spare = new long[order.length];
    private int count;

    RunWriter(Path path) throws IOException {
        file = FileChannel.open(path, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
    }

    void add(byte[] pack) throws IOException {
        if (entries.position() + pack.length > RUN_BYTES) {
            writeRun();
        }
        if (pack.length > entries.remaining()) {
            int capacity = Math.max(entries.position() + pack.length, Math.min(RUN_BYTES, entries.capacity() * 4));
            entries = ByteBuffer.allocate(capacity).put(entries.flip());
        }
        int start = entries.position();
        entries.put(pack);
        for (int at = start; at < entries.position(); at += RowPack.size(entries, at)) {
            if (count == order.length) {
                order = Arrays.copyOf(order, count * 2);
                spare = new long[order.length];
            }
            // Without its sign bit flipped, a negative hash would come last.
            order[count++] = ((long) (RowPack.hash(entries, at) ^ Integer.MIN_VALUE) << 32) | at;
        }
    }

    /** Ends the writing. The readers share the memory that a run took. */
    List<RunReader> readers() throws IOException {
        writeRun();
        entries = ByteBuffer.allocate(0);
        int readBytes = Math.max(SMALLEST_READ, Math.min(BLOCK_BYTES, RUN_BYTES / runEnds.size()));
        List<RunReader> readers = new ArrayList<>();
        long start = 0;
        for (long end : runEnds) {
            readers.add(new RunReader(file, start, end, readBytes));
            start = end;
        }
        return readers;
    }

    private void writeRun() throws IOException {
        sortByHash();
        orderEqualHashes();
        for (int entry = 0; entry < count; entry++) {
            write((int) order[entry]);
        }
        flush();
        runEnds.add(file.position());
        entries.clear();
        count = 0;
    }

    /** A radix sort, a byte at a time. Comparing took most of a run's time. */
    private void sortByHash() {
        for (int shift = Integer.SIZE; shift < Long.SIZE; shift += Byte.SIZE) {
            int[] starts = new int[257];
            for (int entry = 0; entry < count; entry++) {
                starts[((int) (order[entry] >>> shift) & 0xFF) + 1]++;
            }
            for (int digit = 1; digit < starts.length; digit++) {
                starts[digit] += starts[digit - 1];
            }
            for (int entry = 0; entry < count; entry++) {
                spare[starts[(int) (order[entry] >>> shift) & 0xFF]++] = order[entry];
            }
            long[] sorted = spare;
            spare = order;
            order = sorted;
        }
    }

    private void orderEqualHashes() {
        int from = 0;
        for (int to = 1; to <= count; to++) {
            if (to < count && order[to] >> 32 == order[from] >> 32) {
                continue;
            }
            if (to - from > 1) {
                long[] sorted = Arrays.stream(order, from, to)
                        .boxed()
                        .sorted((first, second) ->
                                RowPack.compare(entries, first.intValue(), entries, second.intValue()))
                        .mapToLong(Long::longValue)
                        .toArray();
                System.arraycopy(sorted, 0, order, from, sorted.length);
            }
            from = to;
        }
    }

    private void write(int at) throws IOException {
        int end = at + RowPack.size(entries, at);
        int next = at;
        while (next < end) {
            if (!block.hasRemaining()) {
                flush();
            }
            int length = Math.min(end - next, block.remaining());
            block.put(entries.array(), next, length);
            next += length;
        }
    }

    private void flush() throws IOException {
        block.flip();
        while (block.hasRemaining()) {
            file.write(block);
        }
        block.clear();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
