package dev.lockstep.verify;

import dev.lockstep.filter.Filter;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import dev.lockstep.verify.Summary.SchemaDifference;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which rows and columns of two tables to compare, and how strictly.
 *
 * @param partitions values that columns must have, on each side that has the column
 * @param leftWhere conditions that the left rows must all pass
 */
public record Selection(
        ColumnChoice choice,
        Map<String, String> partitions,
        List<String> leftWhere,
        List<String> rightWhere,
        BigDecimal tolerance) {
    public Selection {
        if (tolerance.signum() < 0) {
            throw new UsageException("the tolerance cannot be negative");
        }
    }

    public Comparison comparison(Location first, Location second) {
        Location left = first.orShapedLike(second);
        Location right = second.orShapedLike(first);
        ColumnChoice.require(choice.key(), left);
        ColumnChoice.require(choice.key(), right);
        partitions.keySet().stream()
                .filter(name -> !right.has(name))
                .forEach(name -> ColumnChoice.require(List.of(name), left));
        List<String> compared = new ArrayList<>();
        List<SchemaDifference> differences = new ArrayList<>();
        for (String name : choice.of(left, right)) {
            if (ColumnChoice.contains(partitions.keySet(), name) && !ColumnChoice.contains(choice.key(), name)) {
                continue;
            }
            SchemaDifference types = new SchemaDifference(name, type(left, name), type(right, name));
            boolean shared = types.left() != null && types.right() != null;
            if (shared) {
                compared.add(name);
            }
            if (!shared || (left.typed() && right.typed() && !Objects.equals(types.left(), types.right()))) {
                differences.add(types);
            }
        }
        Side leftSide = side(left, compared, leftWhere);
        Side rightSide = side(right, compared, rightWhere);
        return new Comparison(leftSide, rightSide, new Pairing(leftSide, rightSide, compared, tolerance), differences);
    }

    private static @Nullable String type(Location table, String name) {
        return table.column(name).map(column -> column.type().toString()).orElse(null);
    }

    /** Reads the compared columns, and after them those that only the filter needs. */
    private Side side(Location table, List<String> compared, List<String> where) {
        List<String> conditions = new ArrayList<>(where);
        partitions.forEach((name, value) -> {
            if (table.has(name)) {
                conditions.add('"' + name.replace("\"", "\"\"") + "\" = '" + value.replace("'", "''") + "'");
            }
        });
        List<String> read = new ArrayList<>(compared);
        Schema whole = schema(table, table.names());
        filter(conditions, whole).columns().stream()
                .map(whole::name)
                .filter(name -> !ColumnChoice.contains(compared, name))
                .forEach(read::add);
        Schema schema = schema(table, read);
        return new Side(table.name(), table.scan(), schema, filter(conditions, schema), table.typed());
    }

    /** Untyped values are read as text, so that one of an unexpected type is a difference and not a failure. */
    private Schema schema(Location table, List<String> names) {
        List<Column> columns = names.stream()
                .map(name -> table.column(name).orElseThrow())
                .map(column -> table.typed() ? column : new Column(column.name(), ColumnType.STRING))
                .toList();
        return new Schema(
                columns,
                choice.key().stream()
                        .map(new Schema(columns, List.of())::indexOf)
                        .toList());
    }

    private static Filter filter(List<String> conditions, Schema schema) {
        return conditions.isEmpty()
                ? Filter.ALL
                : Filter.parseUntyped(conditions.stream().collect(Collectors.joining(") and (", "(", ")")), schema);
    }
}
