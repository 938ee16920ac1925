package dev.lockstep.scan.table;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.paimon.shade.org.apache.parquet.bytes.BytesInput;
import org.apache.paimon.shade.org.apache.parquet.column.Encoding;
import org.apache.paimon.shade.org.apache.parquet.column.page.PageWriter;
import org.apache.paimon.shade.org.apache.parquet.column.statistics.Statistics;
import org.apache.paimon.shade.org.apache.parquet.io.api.Binary;
import org.apache.paimon.shade.org.apache.parquet.schema.PrimitiveType;
import org.apache.paimon.shade.org.apache.parquet.schema.Type;

/**
 * One column's values in Parquet's PLAIN encoding, until they fill a page. Parquet's own column writers take several
 * times as long for each value, and the table writes every value at least twice.
 */
final class ParquetPage {
    private static final int FULL_BYTES = 256 << 10;
    private static final int FULL_ROWS = 1 << 15;

    private final PrimitiveType type;
    private final boolean hasBounds;
    private final BitSet nulls = new BitSet();
    private ByteBuffer values = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);
    private int rows;
    private int booleans;

    /** With bounds, readers can skip pages and row groups by their lowest and highest value. */
    ParquetPage(PrimitiveType type, boolean hasBounds) {
        this.type = type;
        this.hasBounds = hasBounds;
    }

    void addNull() {
        nulls.set(rows++);
    }

    void addBoolean(boolean value) {
        ByteBuffer bits = next(1);
        if (booleans % Byte.SIZE == 0) {
            bits.put((byte) 0);
        }
        int last = bits.position() - 1;
        bits.put(last, (byte) (bits.get(last) | ((value ? 1 : 0) << (booleans++ % Byte.SIZE))));
    }

    void addBytes(byte[] bytes, int offset, int length) {
        next(Integer.BYTES + length).putInt(length).put(bytes, offset, length);
    }

    /** Counts a value, and gives the place for its bytes. */
    ByteBuffer next(int length) {
        rows++;
        if (values.remaining() < length) {
            values = ByteBuffer.allocate(values.capacity() + Math.max(length, values.capacity() / 2))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(values.flip());
        }
        return values;
    }

    int bytes() {
        return values.position();
    }

    boolean isFull() {
        return values.position() >= FULL_BYTES || rows >= FULL_ROWS;
    }

    void drainTo(PageWriter pages) throws IOException {
        if (rows == 0) {
            return;
        }
        BytesInput data = BytesInput.from(values.array(), 0, values.position());
        pages.writePage(
                type.isRepetition(Type.Repetition.REQUIRED) ? data : BytesInput.concat(definitionLevels(), data),
                rows,
                rows,
                statistics(),
                Encoding.RLE,
                Encoding.RLE,
                Encoding.PLAIN);
        values.clear();
        nulls.clear();
        rows = 0;
        booleans = 0;
    }

    /** A 1 for each row with a value: one repeated run when there is no NULL, else one bit-packed run. */
    private BytesInput definitionLevels() {
        int packedBytes = (rows + Byte.SIZE - 1) / Byte.SIZE;
        BitSet present = new BitSet();
        present.set(0, rows);
        present.andNot(nulls);
        BytesInput run = nulls.isEmpty()
                ? BytesInput.concat(BytesInput.fromUnsignedVarInt(rows << 1), BytesInput.from(new byte[] {1}))
                : BytesInput.concat(
                        BytesInput.fromUnsignedVarInt((packedBytes << 1) | 1),
                        BytesInput.from(Arrays.copyOf(present.toByteArray(), packedBytes)));
        return BytesInput.concat(BytesInput.fromInt((int) run.size()), run);
    }

    private Statistics<?> statistics() {
        if (!hasBounds) {
            return Statistics.noopStats(type);
        }
        Statistics<?> statistics = Statistics.createStats(type);
        statistics.incrementNumNulls(nulls.cardinality());
        for (values.flip(); values.hasRemaining(); ) {
            switch (type.getPrimitiveTypeName()) {
                case INT32 -> statistics.updateStats(values.getInt());
                case INT64 -> statistics.updateStats(values.getLong());
                default -> addTextBounds(statistics);
            }
        }
        return statistics;
    }

    private void addTextBounds(Statistics<?> statistics) {
        int lowest = 0;
        int highest = 0;
        for (int at = 0; at < values.limit(); at = end(at)) {
            lowest = compare(at, lowest) < 0 ? at : lowest;
            highest = compare(at, highest) > 0 ? at : highest;
        }
        for (int bound : new int[] {lowest, highest}) {
            statistics.updateStats(Binary.fromConstantByteArray(
                    Arrays.copyOfRange(values.array(), bound + Integer.BYTES, end(bound))));
        }
        values.position(values.limit());
    }

    private int compare(int left, int right) {
        return Arrays.compareUnsigned(
                values.array(), left + Integer.BYTES, end(left), values.array(), right + Integer.BYTES, end(right));
    }

    private int end(int text) {
        return text + Integer.BYTES + values.getInt(text);
    }
}
