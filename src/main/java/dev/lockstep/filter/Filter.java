package dev.lockstep.filter;

import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import java.io.Serializable;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** A WHERE clause, bound to a schema. */
public final class Filter implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Passes every row. */
    public static final Filter ALL = new Filter(new Term.Constant(true));

    private final Term condition;

    private Filter(Term condition) {
        this.condition = condition;
    }

    /** Reads a WHERE clause. A mistake in it is a {@link dev.lockstep.model.UsageException}. */
    public static Filter parse(String where, Schema schema) {
        return new Filter(new Binder(schema, false).condition(Sql.parse(where)));
    }

    /**
     * As {@link #parse}, for text that has no types: a string column is read as the number, boolean or time that it is
     * compared with. Empty text is then NULL, and other text that is none makes {@link #passes} throw a {@link
     * dev.lockstep.model.BadInputException}.
     */
    public static Filter parseUntyped(String where, Schema schema) {
        return new Filter(new Binder(schema, true).condition(Sql.parse(where)));
    }

    /** Whether the clause is true. As in SQL, a row for which it is NULL does not pass. */
    public boolean passes(Row row) {
        return condition.value(row) instanceof Boolean truth && truth;
    }

    /**
     * False when no row that has these values can pass, so that a partition folder need not be read.
     *
     * @param partial a row of the filter's schema, of which only the {@code known} columns are read
     */
    public boolean mayPass(Row partial, Set<Integer> known) {
        return mayBe(true, condition, partial, known);
    }

    /** The indexes of the columns that the clause reads. */
    public SortedSet<Integer> columns() {
        return columns(condition);
    }

    /** A text that does not depend on spacing, letter case, quoting, or the order of a list or of the columns. */
    public String canonical() {
        return condition.toString();
    }

    private static boolean mayBe(boolean wanted, Term term, Row partial, Set<Integer> known) {
        if (known.containsAll(columns(term))) {
            return term.value(partial) instanceof Boolean truth && truth == wanted;
        }
        if (!(term instanceof Term.Call call)) {
            return true;
        }
        if (call.operator() == Operator.NOT) {
            return mayBe(!wanted, call.operands().get(0), partial, known);
        }
        if (call.operator() == (wanted ? Operator.AND : Operator.OR)) {
            return call.operands().stream().allMatch(operand -> mayBe(wanted, operand, partial, known));
        }
        if (call.operator() == (wanted ? Operator.OR : Operator.AND)) {
            return call.operands().stream().anyMatch(operand -> mayBe(wanted, operand, partial, known));
        }
        return true;
    }

    private static SortedSet<Integer> columns(Term term) {
        SortedSet<Integer> columns = new TreeSet<>();
        if (term instanceof Term.Field field) {
            columns.add(field.index());
        }
        term.operands().forEach(operand -> columns.addAll(columns(operand)));
        return columns;
    }
}
