package dev.lockstep.verify.pipeline;

import dev.lockstep.model.Row;
import dev.lockstep.model.Wire;
import dev.lockstep.model.WireFormat;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** What the table and the index have under one {@link Found#address}. One of them has something. */
record Pair(byte[] address, @Nullable Row row, @Nullable Found document) {
    static Pair of(byte[] address, @Nullable Row row, @Nullable Row packed) {
        return new Pair(address, row, packed == null ? null : new Found(packed));
    }

    boolean agrees() {
        return row != null && document != null && document.state() == Found.State.LIVE && document.holds(row);
    }

    int bytes() {
        return (row == null ? 0 : row.bytes().length)
                + (document == null ? 0 : document.packed().bytes().length);
    }

    record Format() implements WireFormat<Pair> {
        @Override
        public Class<Pair> type() {
            return Pair.class;
        }

        @Override
        public void write(Pair pair, DataOutputView out) throws IOException {
            Wire.writeBytes(pair.address(), out);
            Wire.writeRow(pair.row(), out);
            Wire.writeRow(pair.document() == null ? null : pair.document().packed(), out);
        }

        @Override
        public Pair read(DataInputView in) throws IOException {
            return of(Wire.readBytes(in), Wire.readOptionalRow(in), Wire.readOptionalRow(in));
        }
    }
}
