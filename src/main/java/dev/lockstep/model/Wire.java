package dev.lockstep.model;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.paimon.utils.VarLengthIntUtils;
import org.jspecify.annotations.Nullable;

/** The fields that {@link WireFormat}s are made of. State holds them, so their layout is fixed. */
public final class Wire {
    private Wire() {}

    /** Writes a number that is not negative, in as few bytes as it needs. */
    public static void writeCount(long count, DataOutputView out) throws IOException {
        VarLengthIntUtils.encodeLong(out, count);
    }

    public static long readCount(DataInputView in) throws IOException {
        return VarLengthIntUtils.decodeLong(in);
    }

    public static void writeBytes(byte @Nullable [] bytes, DataOutputView out) throws IOException {
        writeCount(bytes == null ? 0 : bytes.length + 1L, out);
        if (bytes != null) {
            out.write(bytes);
        }
    }

    public static byte @Nullable [] readOptionalBytes(DataInputView in) throws IOException {
        int length = (int) readCount(in) - 1;
        if (length < 0) {
            return null;
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }

    public static byte[] readBytes(DataInputView in) throws IOException {
        return requireNonNull(readOptionalBytes(in));
    }

    public static void writeRow(@Nullable Row row, DataOutputView out) throws IOException {
        writeBytes(row == null ? null : row.bytes(), out);
        if (row != null) {
            writeCount(row.binary().getFieldCount(), out);
        }
    }

    public static @Nullable Row readOptionalRow(DataInputView in) throws IOException {
        byte[] bytes = readOptionalBytes(in);
        return bytes == null ? null : new Row(bytes, (int) readCount(in));
    }

    public static Row readRow(DataInputView in) throws IOException {
        return requireNonNull(readOptionalRow(in));
    }

    public static void writePosition(@Nullable Position position, DataOutputView out) throws IOException {
        writeBytes(position == null ? null : position.offset(), out);
        if (position != null) {
            out.writeInt(position.log());
            writeCount(Integer.toUnsignedLong(position.server()) << 1 | (position.snapshot() ? 1 : 0), out);
        }
    }

    public static @Nullable Position readPosition(DataInputView in) throws IOException {
        byte[] offset = readOptionalBytes(in);
        if (offset == null) {
            return null;
        }
        int log = in.readInt();
        long serverAndSnapshot = readCount(in);
        return new Position(log, (int) (serverAndSnapshot >>> 1), offset, (serverAndSnapshot & 1) == 1);
    }

    public static void writeStamp(Stamp stamp, DataOutputView out) throws IOException {
        writePosition(stamp.position(), out);
        out.writeLong(stamp.time());
        writeCount(stamp.partition(), out);
        writeCount(stamp.offset(), out);
    }

    public static Stamp readStamp(DataInputView in) throws IOException {
        return new Stamp(readPosition(in), in.readLong(), (int) readCount(in), readCount(in));
    }
}
