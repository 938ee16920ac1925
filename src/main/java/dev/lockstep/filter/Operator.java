package dev.lockstep.filter;

import dev.lockstep.model.Row;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.apache.paimon.data.BinaryString;
import org.jspecify.annotations.Nullable;

/** What a {@link Term.Call} computes, in SQL's three-valued logic. */
enum Operator {
    AND,
    OR,
    NOT,
    IS_NULL,
    COALESCE,
    EQUAL,
    LESS,
    LENGTH,
    BYTE_LENGTH,
    LOWER,
    UPPER,
    TRIM,
    TO_DECIMAL,
    TO_DOUBLE,
    TO_TIMESTAMP;

    @Nullable
    Object apply(List<Term> operands, Row row) {
        return switch (this) {
            case AND -> connect(false, operands, row);
            case OR -> connect(true, operands, row);
            case IS_NULL -> operands.get(0).value(row) == null;
            case COALESCE -> firstValue(operands, row);
            case EQUAL, LESS ->
                compare(operands.get(0).value(row), operands.get(1).value(row));
            default -> {
                Object operand = operands.get(0).value(row);
                yield operand == null ? null : applyTo(operand);
            }
        };
    }

    private Object applyTo(Object value) {
        return switch (this) {
            case NOT -> !(Boolean) value;
            case LENGTH -> Long.valueOf(((BinaryString) value).numChars());
            case BYTE_LENGTH -> Long.valueOf(((BinaryString) value).getSizeInBytes());
            case LOWER, UPPER -> changeCase((BinaryString) value);
            case TRIM -> ((BinaryString) value).trim();
            case TO_DECIMAL -> Term.normal(BigDecimal.valueOf((Long) value));
            case TO_DOUBLE -> ((Number) value).doubleValue();
            case TO_TIMESTAMP -> ((LocalDate) value).atStartOfDay();
            default -> throw new IllegalStateException(this + " takes several operands");
        };
    }

    private BinaryString changeCase(BinaryString text) {
        if (text.numChars() == text.getSizeInBytes()) {
            return this == LOWER ? text.toLowerCase() : text.toUpperCase();
        }
        // Beyond ASCII, Paimon would use the JVM's locale.
        String decoded = text.toString();
        return BinaryString.fromString(
                this == LOWER ? decoded.toLowerCase(Locale.ROOT) : decoded.toUpperCase(Locale.ROOT));
    }

    @SuppressWarnings("unchecked") // The binder gives both sides one class.
    private @Nullable Boolean compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return null;
        }
        return this == EQUAL ? left.equals(right) : ((Comparable<Object>) left).compareTo(right) < 0;
    }

    private static @Nullable Boolean connect(boolean decisive, List<Term> operands, Row row) {
        boolean unknown = false;
        for (int index = 0; index < operands.size(); index++) {
            Boolean truth = (Boolean) operands.get(index).value(row);
            if (truth == null) {
                unknown = true;
            } else if (truth == decisive) {
                return decisive;
            }
        }
        return unknown ? null : !decisive;
    }

    private static @Nullable Object firstValue(List<Term> operands, Row row) {
        Object value = null;
        for (int index = 0; value == null && index < operands.size(); index++) {
            value = operands.get(index).value(row);
        }
        return value;
    }
}
