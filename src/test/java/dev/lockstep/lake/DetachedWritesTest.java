package dev.lockstep.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.apache.flink.util.function.SupplierWithException;
import org.apache.paimon.table.sink.CommitMessage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DetachedWritesTest {
    private TestTable table;

    @BeforeEach
    void createTable(@TempDir Path folder) throws IOException {
        table = new TestTable(folder, "id string", "v string").prepare();
    }

    @Test
    void rowsKeepTheirValuesAndTheirAgeHoweverLateTheyAreWritten() throws IOException {
        WriteBuffer buffer = new WriteBuffer(table.stored());
        buffer.add(table.put("a", "oldest"));
        Commits.commit(table.stored(), buffer.flush());
        buffer.add(table.put("a", "old"));
        buffer.add(table.put("b", "old"));
        SupplierWithException<List<CommitMessage>, IOException> late = buffer.detach();
        buffer.add(table.put("a", "new"));
        buffer.add(table.put("c", "new"));

        Commits.commit(table.stored(), buffer.flush());
        Commits.commit(table.stored(), late.get());

        assertThat(table.rows())
                .containsExactlyInAnyOrder(table.row("a", "new"), table.row("b", "old"), table.row("c", "new"));
    }

    @Test
    void theCommitterWaitsForItsOwnReceiptAndLeavesNoneBehind() throws Exception {
        Receipts receipts = new Receipts(table.folder());
        Path folder = Path.of(table.folder().getPath(), "receipts");
        receipts.write("of-a-lost-run", new byte[0]);
        FutureTask<byte[]> taken = new FutureTask<>(() -> receipts.take("awaited"));
        new Thread(taken).start();
        await().during(Duration.ofMillis(200)).until(() -> !taken.isDone());

        receipts.write("awaited", Commits.serialize(table.flush(table.put("a", "1"))));
        Commits.commit(table.stored(), Commits.deserialize(taken.get()));

        assertThat(table.rows()).containsExactly(table.row("a", "1"));
        assertThat(folder.toFile().list()).containsExactly("of-a-lost-run");
        receipts.clear();
        assertThat(folder).doesNotExist();
    }
}
