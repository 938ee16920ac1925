package dev.lockstep.model;

import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

public record RowFormat() implements WireFormat<Row> {
    @Override
    public Class<Row> type() {
        return Row.class;
    }

    @Override
    public void write(Row row, DataOutputView out) throws IOException {
        Wire.writeRow(row, out);
    }

    @Override
    public Row read(DataInputView in) throws IOException {
        return Wire.readRow(in);
    }
}
