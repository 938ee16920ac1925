package dev.lockstep.verify;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Row;
import dev.lockstep.model.Wire;
import dev.lockstep.model.WireFormat;
import java.io.IOException;
import java.util.BitSet;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * A key on which two tables disagree.
 *
 * @param left the key's row, or one of its rows
 * @param leftCount how many rows have the key
 * @param columns the places in {@link Pairing}'s list of the columns that differ, when each side has one row
 */
public record Difference(
        @Nullable Row left, long leftCount, @Nullable Row right, long rightCount, BitSet columns) {
    /** A duplicate key that one side lacks is of that side's kind, and is counted as a duplicate too. */
    public enum Kind {
        ONLY_LEFT("onlyLeft"),
        ONLY_RIGHT("onlyRight"),
        DIFFERENT("different"),
        DUPLICATE("duplicateKey");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    public Kind kind() {
        if (left == null || right == null) {
            return left == null ? Kind.ONLY_RIGHT : Kind.ONLY_LEFT;
        }
        return isDuplicate() ? Kind.DUPLICATE : Kind.DIFFERENT;
    }

    public boolean isDuplicate() {
        return leftCount > 1 || rightCount > 1;
    }

    /** The left row, or the right one when there is none. */
    public Row eitherRow() {
        return left != null ? left : requireNonNull(right);
    }

    record Format() implements WireFormat<Difference> {
        @Override
        public Class<Difference> type() {
            return Difference.class;
        }

        @Override
        public void write(Difference difference, DataOutputView out) throws IOException {
            Wire.writeRow(difference.left(), out);
            Wire.writeCount(difference.leftCount(), out);
            Wire.writeRow(difference.right(), out);
            Wire.writeCount(difference.rightCount(), out);
            Wire.writeBytes(difference.columns().toByteArray(), out);
        }

        @Override
        public Difference read(DataInputView in) throws IOException {
            return new Difference(
                    Wire.readOptionalRow(in),
                    Wire.readCount(in),
                    Wire.readOptionalRow(in),
                    Wire.readCount(in),
                    BitSet.valueOf(Wire.readBytes(in)));
        }
    }
}
