package dev.lockstep.filter;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.lockstep.filter.Term.Call;
import dev.lockstep.filter.Term.Constant;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.operators.conditional.AndExpression;
import net.sf.jsqlparser.expression.operators.conditional.OrExpression;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ComparisonOperator;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.expression.operators.relational.ParenthesedExpressionList;

/** Compiles the conditions of a parsed clause. {@link Scalars} compiles the values in them. */
final class Binder {
    private final Scalars scalars;

    Binder(Schema schema, boolean untyped) {
        this.scalars = new Scalars(schema, untyped, this::operand);
    }

    Term condition(Expression expression) {
        return operand(expression).as(Kind.BOOLEAN);
    }

    private Operand operand(Expression expression) {
        Term condition;
        if (expression instanceof ParenthesedExpressionList<?> group && group.size() == 1) {
            return operand(group.get(0));
        } else if (expression instanceof AndExpression and) {
            condition = chain(Operator.AND, and);
        } else if (expression instanceof OrExpression or) {
            condition = chain(Operator.OR, or);
        } else if (expression instanceof NotExpression not) {
            condition = not(condition(not.getExpression()));
        } else if (expression instanceof ComparisonOperator comparison) {
            condition = comparison(comparison);
        } else if (expression instanceof Between between && !between.isUsingSymmetric()) {
            condition = notIf(between.isNot(), between(between));
        } else if (expression instanceof InExpression in) {
            condition = notIf(in.isNot(), in(in));
        } else if (expression instanceof LikeExpression like) {
            condition = notIf(like.isNot(), like(like));
        } else if (expression instanceof IsNullExpression test) {
            Term value = operand(test.getLeftExpression()).term();
            condition = notIf(test.isNot(), new Call(Operator.IS_NULL, value));
        } else if (expression instanceof IsBooleanExpression test) {
            Term truth = notIf(!test.isTrue(), condition(test.getLeftExpression()));
            condition = notIf(test.isNot(), new Call(Operator.COALESCE, truth, new Constant(false)));
        } else {
            return scalars.operand(expression);
        }
        return Operand.of(condition, Kind.BOOLEAN, expression);
    }

    /** The parser nests a chain to the left, as deep as it is long. */
    private Term chain(Operator operator, BinaryExpression last) {
        List<Term> operands = new ArrayList<>();
        Expression rest = last;
        while (rest instanceof BinaryExpression link && last.getClass().isInstance(link)) {
            operands.add(condition(link.getRightExpression()));
            rest = link.getLeftExpression();
        }
        operands.add(condition(rest));
        return new Call(operator, List.copyOf(Lists.reverse(operands)));
    }

    private Term comparison(ComparisonOperator comparison) {
        List<Term> sides = alike(List.of(comparison.getLeftExpression(), comparison.getRightExpression()));
        Term left = sides.get(0);
        Term right = sides.get(1);
        return switch (comparison.getStringExpression()) {
            case "=" -> new Call(Operator.EQUAL, left, right);
            case "<>", "!=" -> not(new Call(Operator.EQUAL, left, right));
            case "<" -> new Call(Operator.LESS, left, right);
            case ">" -> new Call(Operator.LESS, right, left);
            case "<=" -> atMost(left, right);
            case ">=" -> atMost(right, left);
            default -> throw Scalars.unsupported(comparison);
        };
    }

    private Term between(Between between) {
        List<Term> terms = alike(List.of(
                between.getLeftExpression(), between.getBetweenExpressionStart(), between.getBetweenExpressionEnd()));
        return new Call(Operator.AND, atMost(terms.get(1), terms.get(0)), atMost(terms.get(0), terms.get(2)));
    }

    private Term in(InExpression in) {
        if (!(in.getRightExpression() instanceof ParenthesedExpressionList<?> list) || list.isEmpty()) {
            throw new UsageException("IN takes a list of values in parentheses: " + in);
        }
        List<Expression> all = new ArrayList<>(List.of(in.getLeftExpression()));
        all.addAll(list);
        List<Term> terms = alike(all);
        Set<Object> members = new HashSet<>();
        List<Term> alternatives = new ArrayList<>();
        for (Term member : terms.subList(1, terms.size())) {
            if (member instanceof Constant literal && literal.constant() != null) {
                members.add(requireNonNull(literal.constant()));
            } else {
                alternatives.add(new Call(Operator.EQUAL, terms.get(0), member));
            }
        }
        alternatives.add(0, new Term.In(terms.get(0), members));
        return alternatives.size() == 1 ? alternatives.get(0) : new Call(Operator.OR, alternatives);
    }

    private Term like(LikeExpression like) {
        if (like.getLikeKeyWord() != LikeExpression.KeyWord.LIKE) {
            throw Scalars.unsupported(like);
        }
        return Like.of(
                operand(like.getLeftExpression()).as(Kind.STRING),
                Scalars.text(like.getRightExpression()),
                like.getEscape() == null ? null : Scalars.text(like.getEscape()));
    }

    private List<Term> alike(List<Expression> expressions) {
        List<Operand> operands = expressions.stream().map(this::operand).toList();
        Kind kind = Operand.commonKind(operands);
        return operands.stream().map(operand -> operand.as(kind)).toList();
    }

    private static Term atMost(Term left, Term right) {
        return not(new Call(Operator.LESS, right, left));
    }

    private static Term notIf(boolean negated, Term condition) {
        return negated ? not(condition) : condition;
    }

    private static Term not(Term condition) {
        return new Call(Operator.NOT, condition);
    }
}
