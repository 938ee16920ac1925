package dev.lockstep.verify;

import dev.lockstep.verify.Summary.SchemaDifference;
import java.math.BigDecimal;
import java.util.List;

/** Two tables and how to compare them. */
public record Comparison(Side left, Side right, Pairing pairing, List<SchemaDifference> schemaDifferences) {
    /** The exact comparison of two sides that have the same columns. */
    public static Comparison of(Side left, Side right) {
        return new Comparison(
                left, right, new Pairing(left, right, left.schema().names(), BigDecimal.ZERO), List.of());
    }
}
