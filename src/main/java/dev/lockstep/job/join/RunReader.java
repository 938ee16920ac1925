package dev.lockstep.job.join;

import dev.lockstep.model.Row;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Steps through one run of a {@link RunWriter}'s file. */
final class RunReader {
    private final FileChannel file;
    private final long end;
    private final int readBytes;
    private long unread;

    /** Its position is the start of the current entry. */
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    private int size;
    private int hash;

    RunReader(FileChannel file, long start, long end, int readBytes) {
        this.file = file;
        this.unread = start;
        this.end = end;
        this.readBytes = readBytes;
    }

    /** Moves to the next entry; false when there is none. */
    boolean advance() throws IOException {
        buffer.position(buffer.position() + size);
        if (!buffer.hasRemaining() && unread == end) {
            return false;
        }
        require(RowPack.HEADER);
        size = RowPack.size(buffer, buffer.position());
        hash = RowPack.hash(buffer, buffer.position());
        require(size);
        return true;
    }

    int compare(RunReader other) {
        return hash != other.hash
                ? Integer.compare(hash, other.hash)
                : RowPack.compare(buffer, buffer.position(), other.buffer, other.buffer.position());
    }

    int hash() {
        return hash;
    }

    byte[] key() {
        return RowPack.key(buffer, buffer.position());
    }

    boolean hasKey(byte[] key) {
        return RowPack.hasKey(buffer, buffer.position(), key);
    }

    Row row(int columns) {
        return RowPack.row(buffer, buffer.position(), columns);
    }

    private void require(int bytes) throws IOException {
        if (buffer.remaining() >= bytes) {
            return;
        }
        int capacity = Math.max(bytes, readBytes);
        buffer = capacity == buffer.capacity()
                ? buffer.compact()
                : ByteBuffer.allocate(capacity).put(buffer);
        buffer.limit((int) Math.min(capacity, buffer.position() + end - unread));
        while (buffer.hasRemaining()) {
            int read = file.read(buffer, unread);
            if (read < 0) {
                throw new EOFException("a temporary file of the join ends early");
            }
            unread += read;
        }
        buffer.flip();
    }
}
