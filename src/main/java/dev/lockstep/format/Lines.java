package dev.lockstep.format;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Splits a stream into lines of bytes, counting its offset, and holds no more of a line than the limit. */
public final class Lines implements Closeable {
    /** The most bytes in one event or line. */
    public static final int MAX_BYTES = 16 << 20;

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final InputStream stream;
    private final byte[] buffer = new byte[1 << 16];
    private int start;
    private int end;
    private long offset;
    private boolean terminated;

    public Lines(InputStream stream) {
        this.stream = stream;
    }

    /**
     * The next line without its line end or byte order mark, or null at the end. A line past {@link #MAX_BYTES} is cut,
     * but stays longer than that.
     */
    public byte @Nullable [] next() throws IOException {
        ByteArrayOutputStream head = null;
        while (fill()) {
            int newline = start;
            while (newline < end && buffer[newline] != '\n') {
                newline++;
            }
            terminated = newline < end;
            int from = start;
            start = terminated ? newline + 1 : end;
            offset += start - from;
            if (terminated && head == null) {
                return trimmed(buffer, from, newline);
            }
            head = head == null ? new ByteArrayOutputStream() : head;
            if (head.size() <= MAX_BYTES + buffer.length) {
                head.write(buffer, from, newline - from);
            }
            if (terminated) {
                break;
            }
        }
        return head == null ? null : trimmed(head.toByteArray(), 0, head.size());
    }

    /** Whether the last line ended in a line break. */
    public boolean terminated() {
        return terminated;
    }

    /** How many bytes the lines so far took. */
    public long offset() {
        return offset;
    }

    /** Whether the line holds nothing but white space. */
    public static boolean isBlank(byte[] line) {
        for (byte next : line) {
            if (next != ' ' && next != '\t' && next != '\r' && next != '\n') {
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() throws IOException {
        stream.close();
    }

    private boolean fill() throws IOException {
        if (start == end) {
            start = 0;
            end = Math.max(0, stream.read(buffer));
        }
        return start < end;
    }

    private static byte[] trimmed(byte[] bytes, int from, int to) {
        int mark = BYTE_ORDER_MARK.length;
        boolean marked = to - from >= mark && Arrays.equals(bytes, from, from + mark, BYTE_ORDER_MARK, 0, mark);
        return ArrayUtils.subarray(
                bytes, marked ? from + mark : from, to > from && bytes[to - 1] == '\r' ? to - 1 : to);
    }
}
