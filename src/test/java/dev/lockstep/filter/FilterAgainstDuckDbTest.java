package dev.lockstep.filter;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Values;
import dev.lockstep.testing.Duck;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class FilterAgainstDuckDbTest {
    private static final List<String> TEXTS =
            List.of("", " ", "a", "A", "ab", " ab ", "it's", "é", "北京", "北京市中级人民法院", "😀", "\uFFFD", "%", "a_b", "a\\");
    private static final List<String> PATTERNS = List.of("%", "_", "a%", "%b%", "_京%", "%_%_", "a!_b", "!%", "", "%院");
    private static final List<String> WHOLE = List.of("-1", "0", "1", "2", "2147483647");
    private static final List<String> FRACTIONS = List.of("-1", "0", "0.1", "0.5", "1.00", "1.25");
    private static final List<String> DAYS = List.of("1969-12-31", "2024-02-29", "2024-03-01");
    private static final List<String> MOMENTS = List.of("2024-02-29 00:00:00", "2024-02-29 00:00:00.000001");
    private static final List<Source> SOURCES = List.of(
            new Source("s", "string", TEXTS),
            new Source("t", "string", TEXTS),
            new Source("i", "int", WHOLE),
            new Source("l", "bigint", WHOLE),
            new Source("m", "decimal(12,2)", FRACTIONS),
            new Source("f", "double", FRACTIONS),
            new Source("d", "date", DAYS),
            new Source("ts", "timestamp(6)", MOMENTS),
            new Source("b", "boolean", List.of("true", "false")));
    private static final Schema SCHEMA = new Schema(
            SOURCES.stream()
                    .map(source -> new Column(
                            source.name, ColumnType.parse(source.type).orElseThrow()))
                    .toList(),
            List.of(0));

    private record Source(String name, String type, List<String> values) {}

    @Property(tries = 10, seed = "1", shrinking = ShrinkingMode.OFF)
    void passesTheRowsThatDuckDbSelects(@ForAll long seed) {
        Clauses clauses = new Clauses(new Random(seed));
        List<Row> rows = new ArrayList<>();
        List<String> tuples = new ArrayList<>();
        for (int number = 0; number < 40; number++) {
            List<String> values = new ArrayList<>();
            SOURCES.forEach(source -> values.add(clauses.random.nextInt(5) == 0 ? null : clauses.pick(source.values)));
            rows.add(new RowBuilder(SCHEMA)
                    .of(column ->
                            values.get(column) == null ? null : Values.parse(SCHEMA.type(column), values.get(column))));
            tuples.add(IntStream.range(0, values.size())
                    .mapToObj(column -> (values.get(column) == null ? "null" : Duck.literal(values.get(column))) + "::"
                            + SOURCES.get(column).type)
                    .collect(joining(", ", "(" + number + ", ", ")")));
        }
        List<String> wheres =
                Stream.generate(() -> clauses.condition(3)).limit(100).toList();
        List<Map<String, Object>> expected = Duck.query("select "
                + IntStream.range(0, wheres.size())
                        .mapToObj(number -> "(" + wheres.get(number) + ") is true as c" + number)
                        .collect(joining(", "))
                + " from (values " + String.join(", ", tuples) + ") as data(n, " + String.join(", ", SCHEMA.names())
                + ") order by n");

        for (int number = 0; number < wheres.size(); number++) {
            Filter filter = Filter.parse(wheres.get(number), SCHEMA);
            for (int row = 0; row < rows.size(); row++) {
                boolean passes = filter.passes(rows.get(row));
                assertThat(passes)
                        .as("%s on %s", wheres.get(number), tuples.get(row))
                        .isEqualTo(expected.get(row).get("c" + number));
                assertThat(!passes || filter.mayPass(rows.get(row), Set.of(0, 2, 6)))
                        .as("pruned by " + wheres.get(number))
                        .isTrue();
            }
        }
    }

    private record Clauses(Random random) {
        String condition(int depth) {
            return switch (random.nextInt(depth == 0 ? 3 : 9)) {
                case 0, 1, 2 -> predicate();
                case 3, 4 -> condition(depth - 1) + " and " + condition(depth - 1);
                case 5, 6 -> condition(depth - 1) + " or " + condition(depth - 1);
                case 7 -> "not (" + condition(depth - 1) + ")";
                default -> "(" + condition(depth - 1) + ")";
            };
        }

        String predicate() {
            int family = random.nextInt(3);
            String not = pick(List.of("", " not"));
            return pick(List.of("", "", "not "))
                    + switch (random.nextInt(7)) {
                        case 0 -> value(family) + " is" + not + " null";
                        case 1 ->
                            value(family) + not + " in (" + value(family) + ", " + pick(List.of("null", value(family)))
                                    + ")";
                        case 2 -> value(family) + not + " between " + value(family) + " and " + value(family);
                        case 3 -> value(0) + not + " like '" + pick(PATTERNS) + "' escape '!'";
                        case 4 -> pick(List.of("b", "b = false", "b is not true", "b is false"));
                        default ->
                            value(family)
                                    + pick(List.of(" = ", "<>", " != ", "<", " <= ", " > ", ">="))
                                    + value(family);
                    };
        }

        String value(int family) {
            if (random.nextInt(6) == 0) {
                return "coalesce(" + value(family) + ", " + value(family) + ")";
            }
            return switch (family) {
                case 0 ->
                    random.nextInt(4) == 0
                            ? pick(List.of("lower(", "upper(", "trim(")) + value(0) + ")"
                            : pick(List.of("s", "T", Duck.literal(pick(TEXTS))));
                case 1 -> pick(List.of("i", "l", "m", "f", "length(s)", pick(WHOLE), pick(FRACTIONS)));
                default -> pick(List.of("d", "ts", "date '" + pick(DAYS) + "'", "timestamp '" + pick(MOMENTS) + "'"));
            };
        }

        String pick(List<String> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
