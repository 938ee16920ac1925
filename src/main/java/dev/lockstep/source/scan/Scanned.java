package dev.lockstep.source.scan;

import dev.lockstep.model.Change;
import dev.lockstep.model.ChangeFormat;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.model.Wire;
import dev.lockstep.model.WireFormat;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** A row, a bad row or neither, with the weight read since the record before. Only operators have accumulators. */
record Scanned(@Nullable Row row, @Nullable DeadLetter letter, long weight) {
    /** Used only where operator chaining is turned off. */
    record Format() implements WireFormat<Scanned> {
        @Override
        public Class<Scanned> type() {
            return Scanned.class;
        }

        @Override
        public void write(Scanned scanned, DataOutputView out) throws IOException {
            Wire.writeRow(scanned.row(), out);
            DeadLetter letter = scanned.letter();
            out.writeBoolean(letter != null);
            if (letter != null) {
                new ChangeFormat().write(new Change.Rejected(letter), out);
            }
            Wire.writeCount(scanned.weight(), out);
        }

        @Override
        public Scanned read(DataInputView in) throws IOException {
            return new Scanned(
                    Wire.readOptionalRow(in),
                    in.readBoolean() ? ((Change.Rejected) new ChangeFormat().read(in)).letter() : null,
                    Wire.readCount(in));
        }
    }
}
