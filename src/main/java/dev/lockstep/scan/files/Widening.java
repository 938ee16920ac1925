package dev.lockstep.scan.files;

import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import java.util.EnumSet;
import java.util.Set;

/** The narrowest type that holds every value of two others. When no other does, it is a string. */
public final class Widening {
    private static final Set<Kind> WHOLE = Set.of(Kind.INT, Kind.BIGINT);
    private static final Set<Kind> EXACT = Set.of(Kind.INT, Kind.BIGINT, Kind.DECIMAL);
    private static final Set<Kind> IN_DOUBLE = Set.of(Kind.INT, Kind.FLOAT, Kind.DOUBLE);
    private static final Set<Kind> TIMESTAMPS = Set.of(Kind.TIMESTAMP, Kind.TIMESTAMPTZ);

    private Widening() {}

    public static ColumnType of(ColumnType one, ColumnType other) {
        if (one.equals(other)) {
            return one;
        }
        Set<Kind> kinds = EnumSet.of(one.kind(), other.kind());
        if (WHOLE.containsAll(kinds)) {
            return ColumnType.of(Kind.BIGINT);
        }
        if (EXACT.containsAll(kinds)) {
            return decimal(Math.max(wholeDigits(one), wholeDigits(other)), Math.max(one.scale(), other.scale()));
        }
        if (IN_DOUBLE.containsAll(kinds)) {
            return ColumnType.of(Kind.DOUBLE);
        }
        if (TIMESTAMPS.containsAll(kinds)) {
            Kind kind = kinds.contains(Kind.TIMESTAMP) ? Kind.TIMESTAMP : Kind.TIMESTAMPTZ;
            return new ColumnType(kind, Math.max(one.precision(), other.precision()), 0);
        }
        return ColumnType.STRING;
    }

    static ColumnType decimal(int wholeDigits, int scale) {
        return (long) wholeDigits + scale > ColumnType.MAX_DECIMAL_PRECISION
                ? ColumnType.STRING
                : new ColumnType(Kind.DECIMAL, Math.max(1, wholeDigits + scale), scale);
    }

    private static int wholeDigits(ColumnType type) {
        return switch (type.kind()) {
            case INT -> 10;
            case BIGINT -> 19;
            default -> type.precision() - type.scale();
        };
    }
}
