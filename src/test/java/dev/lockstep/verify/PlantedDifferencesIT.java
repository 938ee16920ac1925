package dev.lockstep.verify;

import static dev.lockstep.testing.Duck.literal;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.apache.flink.util.FileUtils;

/** DuckDB plants differences of every kind, and finds them again with a full join. */
class PlantedDifferencesIT {
    private static final List<String> COLUMNS = List.of("big", "amount", "ratio", "name", "seen", "paid");

    enum Format {
        PARQUET,
        CSV,
        JSON
    }

    @Property(tries = 8, seed = "4", shrinking = ShrinkingMode.OFF)
    void findsExactlyWhatDuckDbFinds(
            @ForAll @IntRange(max = 1_000_000) int seed, @ForAll Format left, @ForAll Format right) throws IOException {
        Path folder = Files.createTempDirectory("verify");
        try {
            String tables = "with l as (" + table(seed, 1) + "), r as (" + table(seed, 2) + ")";
            Path found = folder.resolve("differences.parquet");
            Cli run = Cli.run(
                    "verify",
                    copy(table(seed, 1), left, folder, "l"),
                    copy(table(seed, 2), right, folder, "r"),
                    "--key",
                    "shop,ID",
                    "--json",
                    "--differences",
                    found);
            JsonNode summary = new ObjectMapper().readTree(run.expect(1).out());

            List<Map<String, Object>> expected = Duck.query(tables + differences());
            assertThat(Duck.query(
                            "select key_shop as shop, key_id::bigint as id, kind, leftRows, rightRows, columns from "
                                    + literal(found) + " order by all"))
                    .isEqualTo(expected);
            for (String kind : List.of("onlyLeft", "onlyRight", "different")) {
                assertThat(summary.get(kind).asLong()).isPositive().isEqualTo(count(expected, "kind", kind));
            }
            for (JsonNode column : summary.get("columns")) {
                assertThat(column.get("different").asLong())
                        .isPositive()
                        .isEqualTo(count(expected, "columns", column.get("name").asText()));
            }
            assertThat(summary.get("duplicateKeys").asLong())
                    .isPositive()
                    .isEqualTo(expected.stream()
                            .filter(row -> (Long) row.get("leftRows") > 1 || (Long) row.get("rightRows") > 1)
                            .count());
            assertThat(Duck.query(tables + " select (select count(*) from l) as l, (select count(*) from r) as r"))
                    .containsExactly(Map.of(
                            "l",
                            summary.get("leftRows").asLong(),
                            "r",
                            summary.get("rightRows").asLong()));
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    /** Each side loses, repeats, changes and blanks a few rows of its own. The right one has wider types. */
    private static String table(int seed, int side) {
        return """
                select 'shop ' || i %% 7 as shop, nullif(i // 7, 5)::%3$s as id,
                  case hash(i, %1$d, %2$d, 1) %% 90 when 0 then null when 1 then 9007199254740993 else 9007199254740992 end as big,
                  (case hash(i, %1$d, %2$d, 2) %% 90 when 0 then null when 1 then i + 0.01 else i end)::%4$s as amount,
                  case hash(i, %1$d, %2$d, 3) %% 90 when 0 then null when 1 then 'NaN'::double else i / 7 end as ratio,
                  case hash(i, %1$d, %2$d, 4) %% 90 when 0 then null when 1 then '法院, "' || i || ' ' else '法院, "' || i end as name,
                  timestamp '2024-03-01 10:00:00' + to_microseconds(i * 1000 + (hash(i, %1$d, %2$d, 5) %% 90 = 0)::int) as seen,
                  hash(i, %1$d, %2$d, 6) %% 90 = 0 as paid
                from range(2000) rows(i), range(3) copies(copy)
                where copy < case hash(i, %1$d, %2$d) %% 50 when 0 then 0 when 1 then 2 when 2 then 3 else 1 end
                """.formatted(seed, side, side == 1 ? "int" : "bigint", side == 1 ? "decimal(10,2)" : "decimal(24,4)");
    }

    private static String differences() {
        String firsts = each(column -> "first(" + column + ") as " + column);
        return """
                , a as (select shop, id, count(*) as n, %1$s from l group by all),
                  b as (select shop, id, count(*) as n, %1$s from r group by all)
                from (select coalesce(a.shop, b.shop) as shop, coalesce(a.id, b.id) as id,
                  case when b.n is null then 'onlyLeft' when a.n is null then 'onlyRight'
                    when a.n + b.n > 2 then 'duplicateKey' else 'different' end as kind,
                  coalesce(a.n, 0) as leftRows, coalesce(b.n, 0) as rightRows,
                  case when a.n + b.n = 2 then concat_ws(',', %2$s) else '' end as "columns"
                  from a full join b on a.shop = b.shop and a.id is not distinct from b.id)
                where kind <> 'different' or "columns" <> '' order by all
                """.formatted(firsts, each("case when a.%1$s is distinct from b.%1$s then '%1$s' end"::formatted));
    }

    private static String each(UnaryOperator<String> ofColumn) {
        return COLUMNS.stream().map(ofColumn).collect(Collectors.joining(", "));
    }

    private static long count(List<Map<String, Object>> rows, String field, String part) {
        return rows.stream()
                .filter(row -> row.get(field).toString().contains(part))
                .count();
    }

    private static Path copy(String query, Format format, Path folder, String name) {
        Path file = folder.resolve(name + "." + format.name().toLowerCase(Locale.ROOT));
        Duck.execute("copy (" + query + ") to " + literal(file) + " (format " + format + ")");
        return file;
    }
}
