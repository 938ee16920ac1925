package dev.lockstep.filter;

import dev.lockstep.model.BadInputException;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.UsageException;
import dev.lockstep.model.Values;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A term with its type, while a filter is compiled.
 *
 * @param literal the text of a string or number, which takes the type of what it is compared with
 * @param source how the user wrote it, for messages
 */
record Operand(Term term, Kind kind, @Nullable String literal, Object source) {
    /** Each holds the ones before it. */
    private static final List<Kind> NUMBERS = List.of(Kind.BIGINT, Kind.DECIMAL, Kind.FLOAT, Kind.DOUBLE);

    private static final int MAX_EXPONENT = 400;

    static Operand of(Term term, Kind kind, Object source) {
        return new Operand(term, kind == Kind.INT ? Kind.BIGINT : kind, null, source);
    }

    static Operand literal(String text, Kind kind, Object source) {
        return new Operand(constant(text, kind, source), kind, text, source);
    }

    static Operand number(String text, Object source) {
        BigDecimal number = (BigDecimal) value(text, Kind.DECIMAL, source);
        boolean whole = number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE;
        return literal(text, whole ? Kind.BIGINT : Kind.DECIMAL, source);
    }

    /** The type in which the operands are compared. */
    static Kind commonKind(List<Operand> operands) {
        Kind common = operands.stream()
                .filter(operand -> !operand.isNull() && !(operand.term instanceof Untyped))
                .sorted(Comparator.comparing(operand -> operand.literal != null))
                .map(Operand::kind)
                .reduce(Operand::wider)
                .orElse(Kind.STRING);
        if (operands.stream().noneMatch(operand -> operand.term instanceof Untyped)) {
            return common;
        }
        // Text that is compared with 10 may well hold 10.5.
        return wider(common, common == Kind.DATE ? Kind.TIMESTAMP : Kind.DECIMAL);
    }

    /** This operand as a value of the wanted type. */
    Term as(Kind wanted) {
        if (wanted == kind || isNull()) {
            return term;
        }
        return term instanceof Untyped text ? new Untyped(text.field(), wanted) : converted(wanted);
    }

    private Term converted(Kind wanted) {
        boolean numbers = NUMBERS.contains(kind) && NUMBERS.contains(wanted);
        if (literal != null && (kind == Kind.STRING || numbers || wanted == Kind.BOOLEAN)) {
            return wanted == Kind.BYTES ? term : constant(literal, wanted, source);
        }
        if (numbers) {
            return kind == Kind.FLOAT
                    ? term
                    : new Term.Call(wanted == Kind.DECIMAL ? Operator.TO_DECIMAL : Operator.TO_DOUBLE, term);
        }
        if (kind == Kind.DATE && wanted == Kind.TIMESTAMP) {
            return new Term.Call(Operator.TO_TIMESTAMP, term);
        }
        throw mismatch(wanted);
    }

    private UsageException mismatch(Kind wanted) {
        return new UsageException(source + " is " + (NUMBERS.contains(kind) ? "a number" : "of type " + kind)
                + " where type " + wanted + " is needed"
                + (literal != null && wanted == Kind.STRING ? "; write '" + literal + "'" : ""));
    }

    private boolean isNull() {
        return term instanceof Term.Constant constant && constant.constant() == null;
    }

    private static Kind wider(Kind first, Kind second) {
        if (NUMBERS.contains(first) && NUMBERS.indexOf(second) > NUMBERS.indexOf(first)) {
            return second;
        }
        return first == Kind.DATE && second == Kind.TIMESTAMP ? second : first;
    }

    private static Term constant(String text, Kind kind, Object source) {
        return new Term.Constant(value(text, kind, source));
    }

    private static Object value(String text, Kind kind, Object source) {
        try {
            Object value = Values.parse(ColumnType.of(kind), text);
            if (value instanceof BigDecimal number && Math.abs((long) number.scale()) > MAX_EXPONENT) {
                throw new UsageException(source + ": the number is out of range");
            }
            return Term.normal(value);
        } catch (BadInputException e) {
            throw new UsageException(source + ": " + e.getMessage(), e);
        }
    }
}
