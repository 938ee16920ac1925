package dev.lockstep.filter;

import dev.lockstep.filter.Term.Call;
import dev.lockstep.filter.Term.Constant;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Nearest;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import java.util.List;
import java.util.Locale;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.schema.Column;
import org.apache.commons.lang3.StringUtils;

/** Compiles columns, literals and function calls. */
record Scalars(Schema schema, boolean untyped, java.util.function.Function<Expression, Operand> arguments) {
    private static final List<String> FUNCTIONS = List.of("nvl", "coalesce", "length", "lower", "upper", "trim");

    Operand operand(Expression expression) {
        if (expression instanceof Column column) {
            return column(column);
        }
        if (expression instanceof Function function) {
            return call(function);
        }
        if (expression instanceof TrimFunction trim
                && trim.getTrimSpecification() == null
                && trim.getExpression() != null
                && trim.getFromExpression() == null) {
            return ofText(Operator.TRIM, arguments.apply(trim.getExpression()), Kind.STRING, trim);
        }
        return literal(expression);
    }

    /** The content of a string literal. */
    static String text(Expression expression) {
        if (expression instanceof StringValue text && text.getPrefix() == null) {
            return text.getValue().replace("''", "'");
        }
        throw new UsageException(expression + " stands where plain text in single quotes is needed");
    }

    static UsageException unsupported(Expression expression) {
        return new UsageException(expression + " is not supported; a filter has comparisons, IN, BETWEEN, LIKE,"
                + " IS NULL, AND, OR, NOT, " + String.join(", ", FUNCTIONS));
    }

    private static Operand literal(Expression expression) {
        if (expression instanceof StringValue) {
            return Operand.literal(text(expression), Kind.STRING, expression);
        }
        if (isNumber(expression instanceof SignedExpression signed ? signed.getExpression() : expression)) {
            return Operand.number(expression.toString(), expression);
        }
        if (expression instanceof BooleanValue truth) {
            return Operand.of(new Constant(truth.getValue()), Kind.BOOLEAN, expression);
        }
        if (expression instanceof NullValue) {
            return Operand.of(new Constant(null), Kind.STRING, expression);
        }
        if (expression instanceof DateTimeLiteralExpression time) {
            return typed(time.getType().name(), StringUtils.unwrap(time.getValue(), '\''), expression);
        }
        if (expression instanceof CastExpression cast && cast.isImplicitCast()) {
            return typed(cast.getColDataType().toString(), text(cast.getLeftExpression()), expression);
        }
        throw unsupported(expression);
    }

    private static boolean isNumber(Expression expression) {
        return expression instanceof LongValue || expression instanceof DoubleValue;
    }

    /** A literal such as {@code DATE '2024-02-29'}. */
    private static Operand typed(String type, String text, Expression source) {
        Kind kind = ColumnType.parse(type)
                .map(ColumnType::kind)
                .filter(List.of(Kind.DATE, Kind.TIME, Kind.TIMESTAMP, Kind.TIMESTAMPTZ)::contains)
                .orElseThrow(() -> unsupported(source));
        return Operand.literal(text, kind, source);
    }

    private Operand column(Column column) {
        if (column.getTable() != null || column.getArrayConstructor() != null) {
            throw unsupported(column);
        }
        String name = column.getUnquotedColumnName().replace("\"\"", "\"");
        int index = schema.indexOf(name);
        if (index < 0) {
            throw new UsageException("there is no column '" + name + "' (text takes single quotes)"
                    + Nearest.hint(name, schema.names()));
        }
        Term.Field field = new Term.Field(index, schema.columns().get(index));
        Kind kind = schema.type(index).kind();
        return Operand.of(untyped && kind == Kind.STRING ? new Untyped(field, kind) : field, kind, "column " + name);
    }

    private Operand call(Function function) {
        String name = function.getName().toLowerCase(Locale.ROOT);
        if (!FUNCTIONS.contains(name)) {
            throw new UsageException("there is no function '" + name + "'" + Nearest.hint(name, FUNCTIONS));
        }
        List<Operand> operands = function.getParameters() == null
                ? List.of()
                : function.getParameters().stream().map(arguments).toList();
        int expected = name.equals("nvl") ? 2 : 1;
        if (name.equals("coalesce") ? operands.isEmpty() : operands.size() != expected) {
            throw new UsageException(name + " takes " + (expected == 1 ? "one value" : "two values") + ": " + function);
        }
        if (!function.toString().equals(function.getName() + "(" + function.getParameters() + ")")) {
            throw unsupported(function);
        }
        Operand first = operands.get(0);
        return switch (name) {
            case "nvl", "coalesce" -> {
                Kind kind = Operand.commonKind(operands);
                List<Term> terms =
                        operands.stream().map(operand -> operand.as(kind)).toList();
                yield Operand.of(new Call(Operator.COALESCE, terms), kind, function);
            }
            case "length" ->
                first.kind() == Kind.BYTES
                        ? Operand.of(new Call(Operator.BYTE_LENGTH, first.term()), Kind.BIGINT, function)
                        : ofText(Operator.LENGTH, first, Kind.BIGINT, function);
            default -> ofText(Operator.valueOf(name.toUpperCase(Locale.ROOT)), first, Kind.STRING, function);
        };
    }

    private static Operand ofText(Operator operator, Operand text, Kind result, Expression source) {
        return Operand.of(new Call(operator, text.as(Kind.STRING)), result, source);
    }
}
