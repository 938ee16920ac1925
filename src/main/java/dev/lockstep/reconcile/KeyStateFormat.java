package dev.lockstep.reconcile;

import dev.lockstep.model.Wire;
import dev.lockstep.model.WireFormat;
import dev.lockstep.reconcile.KeyState.Digest;
import dev.lockstep.reconcile.KeyState.KeptRow;
import dev.lockstep.reconcile.KeyState.Order;
import dev.lockstep.reconcile.KeyState.Status;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Version 1: flags, position, time, offset, version, truncates; then digest, row and tombstones as the flags say. */
public record KeyStateFormat() implements WireFormat<KeyState> {
    private static final int LIVE = 1;
    private static final int DELETED = 2;
    private static final int KEEPS_ROW = 4;
    private static final int AWAITS_TOMBSTONES = 8;

    @Override
    public Class<KeyState> type() {
        return KeyState.class;
    }

    @Override
    public void write(KeyState state, DataOutputView out) throws IOException {
        out.writeByte((state.status() == Status.LIVE ? LIVE : 0)
                | (state.status() == Status.DELETED ? DELETED : 0)
                | (state.kept() != null ? KEEPS_ROW : 0)
                | (state.awaitedTombstones() != 0 ? AWAITS_TOMBSTONES : 0));
        Wire.writePosition(state.order().position(), out);
        Wire.writeCount(state.order().time(), out);
        Wire.writeCount(state.order().offset(), out);
        Wire.writeBytes(state.order().version(), out);
        Wire.writeCount(state.order().truncates(), out);
        if (state.status() == Status.LIVE) {
            out.writeLong(state.digest().high());
            out.writeLong(state.digest().low());
        }
        if (state.kept() != null) {
            Wire.writeRow(state.kept().row(), out);
            Wire.writeCount(state.kept().layout(), out);
        }
        if (state.awaitedTombstones() != 0) {
            out.writeLong(state.awaitedTombstones());
        }
    }

    @Override
    public KeyState read(DataInputView in) throws IOException {
        int flags = in.readByte();
        Status notLive = (flags & DELETED) != 0 ? Status.DELETED : Status.EXCLUDED;
        return new KeyState(
                (flags & LIVE) != 0 ? Status.LIVE : notLive,
                new Order(
                        Wire.readPosition(in), Wire.readCount(in), Wire.readCount(in), Wire.readOptionalBytes(in), (int)
                                Wire.readCount(in)),
                (flags & LIVE) != 0 ? new Digest(in.readLong(), in.readLong()) : Digest.NONE,
                (flags & KEEPS_ROW) != 0 ? new KeptRow(Wire.readRow(in), Wire.readCount(in)) : null,
                (flags & AWAITS_TOMBSTONES) != 0 ? in.readLong() : 0);
    }
}
