package dev.lockstep.model;

import java.io.IOException;
import java.util.BitSet;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.StringValue;

/** Changes on their way to the reconciler. They are never stored. */
public record ChangeFormat() implements WireFormat<Change> {
    private static final byte UPSERT = 0;
    private static final byte PARTIAL = 1;
    private static final byte DELETE = 2;
    private static final byte TOMBSTONE = 3;
    private static final byte TRUNCATE = 4;
    private static final byte CAUGHT_UP = 5;
    private static final byte REJECTED = 6;
    private static final byte NOTICE = 7;
    private static final byte UNREADABLE = 8;
    private static final byte FORCED = 9;

    @Override
    public Class<Change> type() {
        return Change.class;
    }

    @Override
    public void write(Change change, DataOutputView out) throws IOException {
        Wire.writeBytes(change.key().bytes(), out);
        if (change instanceof Change.Upsert upsert) {
            out.writeByte(UPSERT);
            Wire.writeRow(upsert.row(), out);
            Wire.writeStamp(upsert.stamp(), out);
            out.writeBoolean(upsert.keepRow());
        } else if (change instanceof Change.Partial partial) {
            out.writeByte(PARTIAL);
            Wire.writeRow(partial.row(), out);
            Wire.writeStamp(partial.stamp(), out);
            Wire.writeBytes(partial.omitted().toByteArray(), out);
            writeLetter(partial.ifUnknown(), out);
        } else if (change instanceof Change.Delete delete) {
            out.writeByte(DELETE);
            Wire.writeRow(delete.before(), out);
            Wire.writeStamp(delete.stamp(), out);
        } else if (change instanceof Change.Tombstone tombstone) {
            out.writeByte(TOMBSTONE);
            Wire.writeStamp(tombstone.stamp(), out);
        } else if (change instanceof Change.Unreadable unreadable) {
            out.writeByte(UNREADABLE);
            Wire.writeStamp(unreadable.stamp(), out);
            writeLetter(unreadable.letter(), out);
        } else if (change instanceof Change.Forced forced) {
            out.writeByte(FORCED);
            write(forced.change(), out);
        } else if (change instanceof Change.Truncate truncate) {
            out.writeByte(TRUNCATE);
            Wire.writeStamp(truncate.stamp(), out);
        } else if (change instanceof Change.CaughtUp caughtUp) {
            out.writeByte(CAUGHT_UP);
            out.writeInt(caughtUp.part());
            out.writeInt(caughtUp.parts());
        } else if (change instanceof Change.Notice notice) {
            out.writeByte(NOTICE);
            out.writeUTF(notice.kind().name());
            StringValue.writeString(notice.name(), out);
        } else {
            out.writeByte(REJECTED);
            writeLetter(((Change.Rejected) change).letter(), out);
        }
    }

    @Override
    public Change read(DataInputView in) throws IOException {
        RowKey key = new RowKey(Wire.readBytes(in));
        byte kind = in.readByte();
        return switch (kind) {
            case UPSERT -> new Change.Upsert(key, Wire.readRow(in), Wire.readStamp(in), in.readBoolean());
            case PARTIAL ->
                new Change.Partial(
                        key, Wire.readRow(in), Wire.readStamp(in), BitSet.valueOf(Wire.readBytes(in)), readLetter(in));
            case DELETE -> new Change.Delete(key, Wire.readOptionalRow(in), Wire.readStamp(in));
            case TOMBSTONE -> new Change.Tombstone(key, Wire.readStamp(in));
            case UNREADABLE -> new Change.Unreadable(key, Wire.readStamp(in), readLetter(in));
            case FORCED -> new Change.Forced((Change.OfRow) read(in));
            case TRUNCATE -> new Change.Truncate(key, Wire.readStamp(in));
            case CAUGHT_UP -> new Change.CaughtUp(key, in.readInt(), in.readInt());
            case REJECTED -> new Change.Rejected(readLetter(in));
            case NOTICE -> new Change.Notice(Change.Notice.Kind.valueOf(in.readUTF()), StringValue.readString(in));
            default -> throw new IOException("unknown kind of change: " + kind);
        };
    }

    private static void writeLetter(DeadLetter letter, DataOutputView out) throws IOException {
        out.writeUTF(letter.kind().name());
        StringValue.writeString(letter.reason(), out);
        StringValue.writeString(letter.origin(), out);
        Wire.writeBytes(letter.key(), out);
        Wire.writeBytes(letter.payload(), out);
        out.writeLong(letter.time());
    }

    private static DeadLetter readLetter(DataInputView in) throws IOException {
        return new DeadLetter(
                DeadLetter.Kind.valueOf(in.readUTF()),
                StringValue.readString(in),
                StringValue.readString(in),
                Wire.readOptionalBytes(in),
                Wire.readOptionalBytes(in),
                in.readLong());
    }
}
