package dev.lockstep.model;

import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

public record RowKeyFormat() implements WireFormat<RowKey> {
    @Override
    public Class<RowKey> type() {
        return RowKey.class;
    }

    @Override
    public void write(RowKey key, DataOutputView out) throws IOException {
        Wire.writeBytes(key.bytes(), out);
    }

    @Override
    public RowKey read(DataInputView in) throws IOException {
        return new RowKey(Wire.readBytes(in));
    }
}
