package dev.lockstep.job.join;

import dev.lockstep.model.Row;
import dev.lockstep.model.Wire;
import dev.lockstep.model.WireFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * Entries on their way to one task of a {@link KeyJoin}. An entry is its size, its key's hash, its key's length, the
 * key and the row. The static methods work on the entry at an offset of a buffer.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer here comes from allocate.
record RowPack(int task, byte[] entries) {
    static final int HEADER = 12;

    private static final int HASH = 4;
    private static final int KEY_LENGTH = 8;

    static void put(ByteBuffer entries, int hash, byte[] key, byte[] row) {
        entries.putInt(HEADER + key.length + row.length)
                .putInt(hash)
                .putInt(key.length)
                .put(key)
                .put(row);
    }

    static int size(ByteBuffer entries, int at) {
        return entries.getInt(at);
    }

    static int hash(ByteBuffer entries, int at) {
        return entries.getInt(at + HASH);
    }

    static byte[] key(ByteBuffer entries, int at) {
        return Arrays.copyOfRange(entries.array(), at + HEADER, keyEnd(entries, at));
    }

    static boolean hasKey(ByteBuffer entries, int at, byte[] key) {
        return Arrays.equals(entries.array(), at + HEADER, keyEnd(entries, at), key, 0, key.length);
    }

    static Row row(ByteBuffer entries, int at, int columns) {
        return new Row(Arrays.copyOfRange(entries.array(), keyEnd(entries, at), at + size(entries, at)), columns);
    }

    /** Orders two entries of the same hash by key, and then by row. */
    static int compare(ByteBuffer first, int firstAt, ByteBuffer second, int secondAt) {
        return Arrays.compareUnsigned(
                first.array(),
                firstAt + KEY_LENGTH,
                firstAt + size(first, firstAt),
                second.array(),
                secondAt + KEY_LENGTH,
                secondAt + size(second, secondAt));
    }

    private static int keyEnd(ByteBuffer entries, int at) {
        return at + HEADER + entries.getInt(at + KEY_LENGTH);
    }

    record Format() implements WireFormat<RowPack> {
        @Override
        public Class<RowPack> type() {
            return RowPack.class;
        }

        @Override
        public void write(RowPack pack, DataOutputView out) throws IOException {
            Wire.writeCount(pack.task(), out);
            Wire.writeBytes(pack.entries(), out);
        }

        @Override
        public RowPack read(DataInputView in) throws IOException {
            return new RowPack((int) Wire.readCount(in), Wire.readBytes(in));
        }
    }
}
