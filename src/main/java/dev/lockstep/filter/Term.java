package dev.lockstep.filter;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.lockstep.model.Column;
import dev.lockstep.model.Row;
import dev.lockstep.model.Values;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.paimon.data.BinaryString;
import org.jspecify.annotations.Nullable;

/**
 * A node of a compiled filter. Text is a {@link BinaryString} that points into the row, a whole number is a Long, and a
 * floating one a Double. Values that SQL calls equal are equal objects.
 *
 * <p>{@code toString} gives {@link Filter#canonical}, which is stored, so its spelling must not change.
 */
sealed interface Term extends Serializable permits Term.Field, Term.Constant, Term.Call, Term.In, Like, Untyped {
    /** The value for this row; null is SQL's NULL. */
    @Nullable
    Object value(Row row);

    default List<Term> operands() {
        return List.of();
    }

    /** A value of a row or a literal, in the form that terms use. */
    static Object normal(Object value) {
        if (value instanceof String text) {
            return BinaryString.fromString(text);
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros();
        }
        if (value instanceof Float || value instanceof Double) {
            // Adding zero turns -0.0 into 0.0.
            return ((Number) value).doubleValue() + 0.0;
        }
        return value;
    }

    record Field(int index, Column column) implements Term {
        @Override
        public @Nullable Object value(Row row) {
            if (row.isNull(index)) {
                return null;
            }
            return switch (column.type().kind()) {
                case STRING, BYTES -> row.binary().getString(index);
                case INT -> Long.valueOf(row.binary().getInt(index));
                case BIGINT -> Long.valueOf(row.binary().getLong(index));
                default -> normal(requireNonNull(row.get(index, column.type())));
            };
        }

        @Override
        public String toString() {
            return '"' + column.name().toLowerCase(Locale.ROOT).replace("\"", "\"\"") + '"';
        }
    }

    record Constant(@Nullable Object constant) implements Term {
        @Override
        public @Nullable Object value(Row row) {
            return constant;
        }

        @Override
        public String toString() {
            if (constant == null || constant instanceof Boolean) {
                return String.valueOf(constant);
            }
            String text = Values.text(constant);
            return constant instanceof Number ? text : "'" + text.replace("'", "''") + "'";
        }
    }

    record Call(Operator operator, List<Term> operands) implements Term {
        Call(Operator operator, Term... operands) {
            this(operator, List.of(operands));
        }

        @Override
        public @Nullable Object value(Row row) {
            return operator.apply(operands, row);
        }

        @Override
        public String toString() {
            return operands.stream().map(Term::toString).collect(joining(", ", operator + "(", ")"));
        }
    }

    /** Membership in a list of literals, none of which is NULL. */
    record In(Term operand, Set<Object> members) implements Term {
        @Override
        public @Nullable Object value(Row row) {
            Object value = operand.value(row);
            return value == null ? null : members.contains(value);
        }

        @Override
        public List<Term> operands() {
            return List.of(operand);
        }

        @Override
        public String toString() {
            return members.stream()
                    .map(member -> new Constant(member).toString())
                    .sorted()
                    .collect(joining(", ", "IN(" + operand + ", ", ")"));
        }
    }
}
