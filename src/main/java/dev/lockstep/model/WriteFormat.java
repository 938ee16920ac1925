package dev.lockstep.model;

import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

public record WriteFormat() implements WireFormat<Write> {
    @Override
    public Class<Write> type() {
        return Write.class;
    }

    @Override
    public void write(Write write, DataOutputView out) throws IOException {
        Wire.writeBytes(write.key().bytes(), out);
        Wire.writeRow(write.row(), out);
        out.writeLong(write.time());
    }

    @Override
    public Write read(DataInputView in) throws IOException {
        return new Write(new RowKey(Wire.readBytes(in)), Wire.readOptionalRow(in), in.readLong());
    }
}
