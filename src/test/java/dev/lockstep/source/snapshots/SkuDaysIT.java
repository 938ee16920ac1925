package dev.lockstep.source.snapshots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.testing.CliProcess;
import dev.lockstep.testing.Duck;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Project;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The daily SKU example. {@code -Dlockstep.sku.rows=1000000} runs it at a larger size. */
@Timeout(1200)
class SkuDaysIT {
    private static final int ROWS = Integer.getInteger("lockstep.sku.rows", 20_000);
    private static final int CHANGED = ROWS / 100;
    private static final Path EXAMPLE = Path.of("examples/sku-descriptions");

    private final String index = Servers.uniqueName("sku");
    private final Http server = new Http(Servers.elasticsearch());

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void copyTheExample() throws IOException {
        project = new Project(folder);
        Files.copy(EXAMPLE.resolve("index.json"), folder.resolve("index.json"));
        Files.writeString(
                project.file(),
                "checkpoint-every: 3s\n"
                        + Files.readString(EXAMPLE.resolve("daily.yaml"))
                                .replace("${ELASTICSEARCH_URL}", server.url())
                                .replace("${SKU_PARTITIONS}", "days")
                                .replace("xz_jimi3_sku_describe_info", index));
    }

    @Test
    void writesJustWhatChangedAlsoAfterAStopBetweenDays() throws Exception {
        write(1, 1);
        write(2, 2);
        assertCounts(project.sync(0), 2 * ROWS, ROWS + CHANGED, CHANGED);
        assertThat(server.writes(index)).isEqualTo(ROWS + 2 * CHANGED);

        write(3, 3);
        assertCounts(project.sync(0), ROWS, CHANGED, CHANGED);

        assertThat(server.writes(index)).isEqualTo(ROWS + 4 * CHANGED);
        assertIndexIs("""
                select main_id, case when max(dt) = '2024-03-03' then '1 ' || min(dt) else '0 ' || (max(dt) + 1) end
                from read_parquet(%s, hive_types = {dt: date}) group by main_id""".formatted(Duck.literal(folder.resolve("days/*/0*"))));
        assertThat(Duck.query("select * from " + Duck.parquet(folder.resolve("work-daily/parquet/sku_description"))
                        + " except select * exclude (dt) from read_parquet(" + Duck.literal(day(3) + "/0*") + ")"))
                .isEmpty();
    }

    @Test
    void finishesADayAfterAKillAlsoWhenItIsRewrittenMeanwhile() throws Exception {
        write(1, 1);
        killOnceWritten(1);
        project.sync(0);
        assertThat(live()).isEqualTo(keys(1));

        write(2, 50);
        killOnceWritten(server.writes(index) + 1);
        write(2, 2);
        project.sync(0);
        assertThat(live()).isEqualTo(keys(2));

        write(3, 3);
        assertCounts(project.sync(0), ROWS, CHANGED, CHANGED);
    }

    private void killOnceWritten(long writes) throws IOException {
        try (CliProcess job = CliProcess.start("run", project.file())) {
            await().atMost(Duration.ofMinutes(3))
                    .pollInterval(Duration.ofMillis(20))
                    .failFast("the job ended", () -> !job.isAlive())
                    .ignoreExceptions()
                    .untilAsserted(
                            () -> assertThat(server.writes(index)).as(job.err()).isGreaterThanOrEqualTo(writes));
        }
    }

    private void assertIndexIs(String query) {
        Map<String, String> expected = new HashMap<>();
        Duck.forEach(
                "select * from (" + query + ") rows(id, state)",
                row -> expected.put((String) row.get("id"), (String) row.get("state")));
        Map<String, String> wrong = new TreeMap<>();
        server.forEachDocument(index, (id, document) -> {
            String state =
                    document.get("valid").asText() + " " + document.get("dt").asText();
            if (!state.equals(expected.remove(id)) || !document.hasNonNull("entityValue")) {
                wrong.put(id, state);
            }
        });
        assertThat(wrong).isEmpty();
        assertThat(expected).isEmpty();
    }

    private Map<String, String> live() {
        Map<String, String> values = new HashMap<>();
        server.forEachDocument(index, (id, document) -> {
            if (document.get("valid").asInt() == 1) {
                values.put(id, document.get("entityValue").asText());
            }
        });
        return values;
    }

    private Map<String, String> keys(int day) {
        Map<String, String> values = new HashMap<>();
        Duck.forEach(
                "select main_id, entity_value from read_parquet(" + Duck.literal(day(day) + "/0*") + ")",
                row -> values.put((String) row.get("main_id"), (String) row.get("entity_value")));
        return values;
    }

    private static void assertCounts(JsonNode tables, long events, long upserts, long deletes) {
        JsonNode counts = tables.get("sku_description");
        assertThat(counts.get("events").asLong()).isEqualTo(events);
        assertThat(counts.get("upserts").asLong()).isEqualTo(upserts);
        assertThat(counts.get("deletes").asLong()).isEqualTo(deletes);
    }

    private Path day(int day) {
        return folder.resolve("days/dt=2024-03-0" + day);
    }

    /** Each edition changes another hundredth of the rows, and with that their keys. */
    private void write(int day, int edition) throws IOException {
        Files.createDirectories(day(day));
        for (int part = 0; part < 4; part++) {
            Duck.execute("""
                    copy (select md5(entity_value) main_id, * from (
                      select range::varchar item_sku, (range // 5)::varchar item_main_sku, '7' bot_id,
                        (range %% 997)::varchar vender_id, '电饭煲' category3, '753' category3_id, '容量' entity_type,
                        '内胆 ' || range || if(range // 4 %% 100 between 2 and %d, ' 升级', ' 升') entity_value,
                        'title' entity_source, (range %% 31)::varchar brand_code, null::varchar brand_en
                      from range(%d, %d, 4))) to %s (format parquet)""".formatted(edition, part, ROWS, Duck.literal(day(day).resolve("00000" + part + "_0"))));
        }
        Files.write(day(day).resolve("_SUCCESS"), new byte[0]);
    }
}
