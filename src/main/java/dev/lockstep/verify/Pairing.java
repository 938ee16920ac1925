package dev.lockstep.verify;

import dev.lockstep.model.Row;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides whether the two sides' rows for a key agree. */
public final class Pairing implements Serializable {
    private static final long serialVersionUID = 1L;

    private final ArrayList<ColumnPair> key = new ArrayList<>();
    private final ArrayList<ColumnPair> columns = new ArrayList<>();
    private final BigDecimal tolerance;

    /** Whether equal bytes are equal rows. */
    private final boolean sameLayout;

    /** Pairs the keys' columns in their order, and the named columns by name. */
    Pairing(Side left, Side right, List<String> compared, BigDecimal tolerance) {
        this.tolerance = tolerance;
        for (int part = 0; part < left.schema().key().size(); part++) {
            key.add(pair(
                    left,
                    left.schema().key().get(part),
                    right,
                    right.schema().key().get(part)));
        }
        for (String name : compared) {
            int column = left.schema().indexOf(name);
            if (!left.schema().key().contains(column)) {
                columns.add(pair(left, column, right, right.schema().indexOf(name)));
            }
        }
        sameLayout = left.schema().size() == right.schema().size()
                && IntStream.range(0, left.schema().size())
                        .allMatch(column ->
                                left.schema().type(column).equals(right.schema().type(column)))
                && columns.stream()
                        .allMatch(pair -> pair.left().index() == pair.right().index());
    }

    private static ColumnPair pair(Side left, int leftColumn, Side right, int rightColumn) {
        return ColumnPair.of(left.schema().name(leftColumn), Field.of(left, leftColumn), Field.of(right, rightColumn));
    }

    /** Compares the rows of one key; null stands for a side that lacks it. */
    public Optional<Difference> compare(@Nullable Row left, @Nullable Row right) {
        if (left == null && right == null) {
            return Optional.empty();
        }
        if (left == null || right == null) {
            return Optional.of(new Difference(left, left == null ? 0 : 1, right, right == null ? 0 : 1, new BitSet()));
        }
        if (sameLayout && left.equals(right)) {
            return Optional.empty();
        }
        BitSet differing = new BitSet(columns.size());
        for (int column = 0; column < columns.size(); column++) {
            if (!columns.get(column).agrees(left, right, tolerance)) {
                differing.set(column);
            }
        }
        return differing.isEmpty() ? Optional.empty() : Optional.of(new Difference(left, 1, right, 1, differing));
    }

    /** The names of the columns that differ. */
    List<String> differing(Difference difference) {
        return difference.columns().stream()
                .mapToObj(column -> columns.get(column).name())
                .toList();
    }

    List<ColumnPair> key() {
        return key;
    }

    List<ColumnPair> columns() {
        return columns;
    }

    JoinKey leftKey() {
        return JoinKey.of(key, ColumnPair::left);
    }

    JoinKey rightKey() {
        return JoinKey.of(key, ColumnPair::right);
    }
}
