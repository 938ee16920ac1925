package dev.lockstep.source.snapshots;

import com.google.common.collect.ImmutableSortedMap;
import dev.lockstep.model.WireFormat;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Map;
import java.util.SortedMap;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Version 1: the record's components in order, with days counted from the epoch. */
record SnapshotRoundFormat() implements WireFormat<SnapshotRound> {
    @Override
    public Class<SnapshotRound> type() {
        return SnapshotRound.class;
    }

    @Override
    public void write(SnapshotRound round, DataOutputView out) throws IOException {
        out.writeUTF(round.task().name());
        out.writeLong(round.subject().toEpochDay());
        out.writeLong(round.day().toEpochDay());
        out.writeInt(round.revision());
        out.writeLong(round.rows());
        out.writeLong(round.rowsBefore());
        out.writeBoolean(round.sinksAhead());
        out.writeInt(round.fingerprints().size());
        for (Map.Entry<LocalDate, Long> folder : round.fingerprints().entrySet()) {
            out.writeLong(folder.getKey().toEpochDay());
            out.writeLong(folder.getValue());
        }
    }

    @Override
    public SnapshotRound read(DataInputView in) throws IOException {
        return new SnapshotRound(
                SnapshotRound.Task.valueOf(in.readUTF()),
                LocalDate.ofEpochDay(in.readLong()),
                LocalDate.ofEpochDay(in.readLong()),
                in.readInt(),
                in.readLong(),
                in.readLong(),
                in.readBoolean(),
                readFingerprints(in));
    }

    private static SortedMap<LocalDate, Long> readFingerprints(DataInputView in) throws IOException {
        ImmutableSortedMap.Builder<LocalDate, Long> fingerprints = ImmutableSortedMap.naturalOrder();
        for (int left = in.readInt(); left > 0; left--) {
            fingerprints.put(LocalDate.ofEpochDay(in.readLong()), in.readLong());
        }
        return fingerprints.buildOrThrow();
    }
}
