package dev.lockstep.reconcile;

import dev.lockstep.model.Stamp;
import dev.lockstep.model.Wire;
import dev.lockstep.model.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Version 1: generation, replaying, the counts of truncates and of swept ones, and the recent truncates. */
public record GroupStateFormat() implements WireFormat<GroupState> {
    @Override
    public Class<GroupState> type() {
        return GroupState.class;
    }

    @Override
    public void write(GroupState state, DataOutputView out) throws IOException {
        out.writeUTF(state.generation());
        out.writeBoolean(state.replaying());
        out.writeInt(state.truncates().count());
        out.writeInt(state.truncates().swept());
        out.writeInt(state.truncates().recent().size());
        for (Stamp stamp : state.truncates().recent()) {
            Wire.writeStamp(stamp, out);
        }
    }

    @Override
    public GroupState read(DataInputView in) throws IOException {
        String generation = in.readUTF();
        boolean replaying = in.readBoolean();
        int count = in.readInt();
        int swept = in.readInt();
        List<Stamp> recent = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            recent.add(Wire.readStamp(in));
        }
        return new GroupState(generation, replaying, new Truncates(count, swept, recent));
    }
}
