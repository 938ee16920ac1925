package dev.lockstep.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Write;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.scan.table.PaimonRows;
import dev.lockstep.scan.table.ReadLease;
import dev.lockstep.scan.table.TableLookup;
import dev.lockstep.scan.table.TableScan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.paimon.table.sink.CommitMessage;
import org.apache.paimon.table.source.ReadBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompactionTest {
    private static final Duration HOURLY = Duration.ofHours(1);

    @TempDir
    Path folder;

    @Test
    void anyHistoryEndsAsItsModelForOurReadersAndPaimons() throws Exception {
        TestTable table = new TestTable(folder, "v string", "id string").prepare();
        Map<RowKey, Row> model = new HashMap<>();
        Random random = new Random(7);
        try (TableLookup lookup = new TableLookup(table.folder(), table.table.schema())) {
            // The later rounds have more files than are merged at once, and the last has older files at two levels.
            for (int flushes : new int[] {2, 3 * Compaction.CROWDED, Compaction.CROWDED + 5}) {
                writeRandomly(table, flushes, random, model);
                assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(model.values());
                new Compaction(table.stored()).light();
                assertThat(table.stored().latest().all().count()).isLessThan(Compaction.CROWDED * 2);
                for (int id = 0; id < 500; id += 7) {
                    RowKey key = RowKey.ofParts(List.of(key(id)));
                    assertThat(lookup.find(key)).isEqualTo(model.get(key));
                }
            }
        }
        List<Row> readByPaimon = new ArrayList<>();
        PaimonRows rows = new PaimonRows(table.table.schema().columns(), table.table.schema());
        ReadBuilder paimon = table.stored().paimon().newReadBuilder();
        paimon.newRead()
                .createReader(paimon.newScan().plan())
                .forEachRemaining(row -> readByPaimon.add(rows.convert(row)));
        assertThat(readByPaimon).containsExactlyInAnyOrderElementsOf(model.values());

        table.publish();

        assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(model.values());
        assertThat(table.published()).hasSize(model.size());
    }

    @Test
    void filesThatWereNeverCommittedAreInvisibleAndLaterRemoved() throws IOException {
        TestTable table = new TestTable(folder, "id int", "v string").prepare();
        table.commit(table.put("1", "kept"));
        table.flush(table.put("1", "lost"));
        assertThat(table.rows()).containsExactly(table.row("1", "kept"));

        Cleaning.removeOrphans(table.stored(), Instant.now());
        assertThat(dataFiles()).isEqualTo(2);
        Cleaning.removeOrphans(
                table.stored(), Instant.now().plus(Cleaning.ORPHAN_MARGIN).plusSeconds(1));

        assertThat(dataFiles()).isEqualTo(1);
        assertThat(table.rows()).containsExactly(table.row("1", "kept"));
    }

    @Test
    void aScanKeepsItsRowsUntilItsSnapshotHasLongBeenReplaced() throws IOException {
        TestTable table = new TestTable(folder, "id int", "v string").prepare();
        table.commit(table.put("1", "old"));
        List<ScanSplit> pinned = new TableScan(table.folder()).splits(table.table.schema());
        Instant beforeReplacing = Instant.now().minusMillis(1);
        table.commit(table.put("1", "new"));
        table.publish();

        Cleaning.expireSnapshots(table.stored(), HOURLY, beforeReplacing.plus(Cleaning.retention(HOURLY)));
        assertThat(TestTable.read(pinned)).containsExactly(table.row("1", "old"));

        Instant later = Instant.now();
        await().until(() -> Instant.now().isAfter(later.plusMillis(20)));
        new ReadLease(1, 0).renewIfDue(table.stored());
        Cleaning.expireSnapshots(table.stored(), HOURLY, later.plus(ReadLease.TERM));
        assertThat(TestTable.read(pinned)).containsExactly(table.row("1", "old"));

        Cleaning.expireSnapshots(
                table.stored(), HOURLY, Instant.now().plus(ReadLease.TERM).plusSeconds(1));
        assertThat(dataFiles()).isEqualTo(1);
        assertThat(table.rows()).containsExactly(table.row("1", "new"));
    }

    @Test
    void aTableWhoseRowsAreAllDeletedIsEmpty() throws IOException {
        TestTable table = new TestTable(folder, "id int", "v string");
        assertThat(Lake.isEmpty(table.pipeline, table.table)).isTrue();
        assertThat(table.prepare().flush()).isEmpty();
        table.commit(table.put("1", "a"));
        assertThat(Lake.isEmpty(table.pipeline, table.table)).isFalse();
        table.commit(TestTable.delete("1"));
        assertThat(Lake.isEmpty(table.pipeline, table.table)).isTrue();
    }

    private static void writeRandomly(TestTable table, int flushes, Random random, Map<RowKey, Row> model)
            throws IOException {
        WriteBuffer buffer = new WriteBuffer(table.stored());
        List<CommitMessage> files = new ArrayList<>();
        for (int flush = 0; flush < flushes; flush++) {
            for (int count = 0; count < 20; count++) {
                String key = key(random.nextInt(500));
                Write write = random.nextInt(4) == 0 ? TestTable.delete(key) : table.put("v" + random.nextInt(), key);
                buffer.add(write);
                model.compute(write.key(), (unused, old) -> write.row());
            }
            files.addAll(buffer.flush());
        }
        Commits.commit(table.stored(), files);
    }

    private static String key(int id) {
        return List.of("", "键", "a long shared prefix ").get(id % 3) + id;
    }

    private long dataFiles() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("tables"))) {
            return files.filter(file -> file.toString().endsWith(".parquet")).count();
        }
    }
}
