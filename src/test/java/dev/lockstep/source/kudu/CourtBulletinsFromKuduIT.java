package dev.lockstep.source.kudu;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.kudu.KuduScan;
import dev.lockstep.scan.kudu.SnapshotLostException;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.CliProcess;
import dev.lockstep.testing.Duck;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.KuduServer;
import dev.lockstep.testing.KuduTestTable;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.apache.kudu.client.KuduException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The court example from end to end, against a model of what was written to Kudu. */
class CourtBulletinsFromKuduIT {
    private static final SampleTable COURT = SampleTable.COURT;
    private static final List<String> COLUMNS = COURT.columns();
    private static final int BUSY_KEYS = 2000;

    // Rows that the background writer leaves alone.
    private static final int DELETED = BUSY_KEYS;
    private static final int LEAVING = BUSY_KEYS + 1;
    private static final int BACKDATED = BUSY_KEYS + 2;
    private static final int FLIPPING = BUSY_KEYS + 3;
    private static final int FLEETING = BUSY_KEYS + 4;

    private final KuduTestTable kudu = KuduTestTable.of(KuduServer.shared(), COURT, 4);
    private final Http elasticsearch = new Http(Servers.elasticsearch());
    private final Map<String, List<String>> model = new HashMap<>();
    private final Random random = new Random(3);
    private final Path folder;
    private final Path pipeline;

    CourtBulletinsFromKuduIT(@TempDir Path folder) throws IOException {
        this.folder = folder;
        this.pipeline = Files.writeString(
                folder.resolve("kudu.yaml"),
                "parallelism: 2\ncheckpoint-every: 3s\n"
                        + Files.readString(Path.of("examples/court-bulletins/kudu.yaml"))
                                .replace("${KUDU_MASTERS}", KuduServer.shared().masters())
                                .replace("${ELASTICSEARCH_URL}", elasticsearch.url())
                                .replace("fin_operation.lira_courtbulletin_solr", kudu.name())
                                .replace("name: court_bulletin", "name: " + kudu.name()));
    }

    @Test
    @Timeout(value = 15, unit = MINUTES)
    void endsEqualToKuduThroughWritesKillsAndExpiredHistory() throws Exception {
        for (int key = 0; key < BUSY_KEYS; key++) {
            upsert(COURT.row(1, key, 0));
        }
        for (int key : List.of(DELETED, LEAVING, BACKDATED, FLIPPING)) {
            upsert(wanted(key, "title", "first"));
        }
        kudu.flush();
        whileWriting("bootstrap", pipeline);

        delete(DELETED);
        upsert(wanted(LEAVING, "structedent", ""));
        String day = Objects.requireNonNull(wanted(BACKDATED, "title", "").get(COLUMNS.indexOf("updatetime")));
        upsert(wanted(
                BACKDATED, "updatetime", LocalDate.parse(day.substring(0, 10)).minusMonths(1) + " 00:00:00"));
        kudu.flush();
        whileWriting("run", pipeline, "--until-caught-up");
        catchUpAndCompare();
        assertThat(List.of(DELETED, LEAVING, BACKDATED).stream().map(key -> field(key, "is_valid")))
                .containsExactly("0", "0", "1");

        killInMidWindowThenUndoIt();
        catchUpAndCompare();

        killInMidWindowThenUndoIt();
        expireHistory();
        catchUpAndCompare();
    }

    /** Afterwards the index holds two writes that neither the job's state nor Kudu's rows show. */
    private void killInMidWindowThenUndoIt() throws IOException {
        try (CliProcess job = CliProcess.start("run", pipeline)) {
            writeSome();
            upsert(wanted(FLIPPING, "title", "second"));
            upsert(wanted(FLEETING, "title", "here"));
            kudu.flush();
            await().atMost(3, MINUTES)
                    .ignoreExceptions()
                    .pollInterval(20, MILLISECONDS)
                    .failFast(() -> !job.isAlive())
                    .until(() -> field(FLIPPING, "title").equals("second")
                            && field(FLEETING, "is_valid").equals("1"));
            job.kill();
        }
        upsert(wanted(FLIPPING, "title", "first"));
        delete(FLEETING);
        writeSome();
    }

    private void expireHistory() throws IOException {
        KuduScan now = kudu.scan().at(kudu.scan().snapshot());
        kudu.keepHistoryFor(8);
        await().atMost(1, MINUTES)
                .pollInterval(500, MILLISECONDS)
                .until(() -> catchThrowable(() -> {
                            try (RowReader reader =
                                    now.splits(now.schema()).get(0).open()) {
                                reader.next();
                            }
                        })
                        instanceof SnapshotLostException);
    }

    private void whileWriting(Object... command) throws Exception {
        FutureTask<Cli> running = new FutureTask<>(() -> Cli.run(command));
        new Thread(running).start();
        while (!running.isDone()) {
            writeSome();
            MILLISECONDS.sleep(50);
        }
        running.get().expect(0);
    }

    private void writeSome() throws KuduException {
        for (int change = 0; change < 20; change++) {
            int key = random.nextInt(BUSY_KEYS);
            if (random.nextInt(4) == 0) {
                delete(key);
            } else {
                upsert(COURT.row(1, key, random.nextInt(100)));
            }
        }
        kudu.flush();
    }

    private void catchUpAndCompare() {
        Cli.run("run", pipeline, "--until-caught-up").expect(0);
        Map<String, List<String>> expected = new HashMap<>(model);
        expected.values().removeIf(row -> !COURT.passesFilter(row));
        assertThat(expected).hasSizeGreaterThan(BUSY_KEYS / 2);

        Map<String, List<String>> table = new HashMap<>();
        Duck.forEach("from " + Duck.parquet(folder.resolve("work-kudu/parquet/m_lira_courtbulletin_solr_01")), row -> {
            List<String> values = row.values().stream()
                    .map(value -> Objects.toString(value, null))
                    .toList();
            assertThat(table.put(values.get(0), values)).isNull();
        });
        Map<String, List<String>> index = new HashMap<>();
        elasticsearch.forEachDocument(kudu.name(), (id, source) -> {
            if (source.get("is_valid").asInt() == 1) {
                index.put(
                        id,
                        COLUMNS.stream()
                                .map(name -> source.path(name).asText(null))
                                .toList());
            }
        });
        assertThat(Maps.difference(table, expected)).as("the table").hasToString("equal");
        assertThat(Maps.difference(index, expected)).as("the index").hasToString("equal");
    }

    private String field(int key, String name) {
        return elasticsearch
                .document(kudu.name(), id(key))
                .map(source -> source.get(name))
                .map(JsonNode::asText)
                .orElse("");
    }

    private void upsert(List<String> row) throws KuduException {
        model.put(row.get(0), row);
        kudu.upsertText(row);
    }

    private void delete(int key) throws KuduException {
        model.remove(id(key));
        kudu.delete(id(key));
    }

    /** A row that passes the filter, before this one value is set. */
    private static List<String> wanted(int key, String column, String value) {
        List<String> row = new ArrayList<>(COURT.row(1, key, 0));
        row.set(COLUMNS.indexOf("ptype"), "14");
        row.set(COLUMNS.indexOf("structedent"), "某公司");
        row.set(COLUMNS.indexOf(column), value);
        return row;
    }

    private static String id(int key) {
        return Objects.requireNonNull(COURT.row(1, key, 0).get(0));
    }
}
