package dev.lockstep.verify;

import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Row;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Objects;

/** A column that both sides have. */
record ColumnPair(String name, Field left, Field right, Domain domain) implements Serializable {
    static ColumnPair of(String name, Field left, Field right) {
        return new ColumnPair(name, left, right, Domain.of(left, right));
    }

    /** Whether the values are equal, or are numbers no further apart than the tolerance. */
    boolean agrees(Row leftRow, Row rightRow, BigDecimal tolerance) {
        if (isPlainlyEqual(leftRow, rightRow)) {
            return true;
        }
        Object first = domain.read(left, leftRow);
        Object second = domain.read(right, rightRow);
        if (first instanceof BigDecimal one && second instanceof BigDecimal other) {
            return one.compareTo(other) == 0 || one.subtract(other).abs().compareTo(tolerance) <= 0;
        }
        return Objects.deepEquals(first, second);
    }

    boolean isWhole() {
        return left.isWhole() && right.isWhole();
    }

    /** The common cases, decided without decoding. */
    private boolean isPlainlyEqual(Row leftRow, Row rightRow) {
        if (leftRow.isNull(left.index()) || rightRow.isNull(right.index())) {
            return false;
        }
        if (left.kind() == Kind.STRING && right.kind() == Kind.STRING) {
            return leftRow.binary()
                    .getString(left.index())
                    .equals(rightRow.binary().getString(right.index()));
        }
        return isWhole() && left.whole(leftRow) == right.whole(rightRow);
    }
}
