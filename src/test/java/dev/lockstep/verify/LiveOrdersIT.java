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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiveOrdersIT {
    private static final Path EXAMPLE = Path.of("examples/live-orders");
    private static final String UPSTREAM = Stream.of("entrance_order", "order", "entrance")
            .map(name -> "dwd_live_user_" + name + "_di")
            .map(name -> name + " as (from " + table("upstream/" + name) + ")")
            .collect(Collectors.joining(", ", "with ", "\n"));

    @ParameterizedTest
    @ValueSource(strings = {"old", "rewritten", "corrected"})
    void eachTableIsWhatItsQueryGives(String name) throws IOException {
        String query = Files.readString(EXAMPLE.resolve("queries/" + name + ".sql"));

        assertThat(Duck.query("from " + table(name)))
                .hasSize(24)
                .containsExactlyInAnyOrderElementsOf(Duck.query(UPSTREAM + query));
    }

    @Test
    void reportsExactlyTheStreamsThatAreCountedTwice() throws IOException {
        List<Object> twice = Duck.query(UPSTREAM + "select distinct live_id::text as id from dwd_live_user_entrance_di"
                        + " where date = '2024-03-01' group by live_id, user_id having count(*) > 1 order by id")
                .stream()
                .map(row -> row.get("id"))
                .toList();

        JsonNode summary = new ObjectMapper()
                .readTree(verify("rewritten", "live_id", "--partition=date=2024-03-01", "--json")
                        .expect(1)
                        .out());

        assertThat(twice).containsExactly("1003", "1007", "1010");
        assertThat(summary.at("/samples/different").findValuesAsText("live_id")).isEqualTo(twice);
        assertThat(Stream.of("leftRows", "rightRows", "different", "onlyLeft", "onlyRight", "duplicateKeys")
                        .map(count -> summary.get(count).asInt()))
                .containsExactly(12, 12, 3, 0, 0, 0);
    }

    @Test
    void findsTheCorrectedTableEqual() {
        assertThat(verify("corrected", "date,live_id").expect(0).out()).contains("24  rows", "The tables are equal.");
    }

    @Test
    void refusesADayThatNeitherTableHas() {
        assertThat(verify("corrected", "live_id", "--partition=date=2024-3-1")
                        .expect(2)
                        .err())
                .contains("anything to read");
    }

    private static Cli verify(String table, String key, String... options) {
        return Cli.run(Stream.concat(
                        Stream.of("verify", EXAMPLE.resolve("old"), EXAMPLE.resolve(table), "--key", key),
                        Stream.of(options))
                .toArray());
    }

    private static String table(String folder) {
        return "read_csv(" + literal(EXAMPLE.resolve(folder) + "/*/*.csv")
                + ", auto_type_candidates = ['bigint', 'decimal(38,2)'])";
    }
}
