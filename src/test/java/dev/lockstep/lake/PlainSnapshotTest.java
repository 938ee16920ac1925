package dev.lockstep.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainSnapshotTest {
    @TempDir
    java.nio.file.Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"disk", "hdfs", "object store"})
    void eachVersionReplacesTheLastAndOldOnesGo(String storage) throws IOException {
        TestTable table = new TestTable(folder, "id int", "v string").prepare();
        Path target = table.pipeline.workDir().parquet("items");
        SnapshotVersions versions = switch (storage) {
            case "disk" -> new SnapshotVersions.Linked(target);
            case "hdfs" -> new SnapshotVersions.Renamed(target);
            default -> new SnapshotVersions.Named(target);
        };
        PlainSnapshot plain = new PlainSnapshot(table.stored(), versions);
        for (int round = 1; round <= 3; round++) {
            table.commit(table.put("1", "v" + round), table.put("2", "same"));
            assertThat(plain.matches(table.stored().latest())).isFalse();
            // What a publish that was killed leaves behind.
            target.getFileSystem()
                    .create(versions.file("1-0123456789abcdef", round), FileSystem.WriteMode.OVERWRITE)
                    .close();

            plain.publish(new Compaction(table.stored()).full());

            java.nio.file.Path files = versions instanceof SnapshotVersions.Named
                    ? table.snapshot()
                            .resolve(Files.readString(table.snapshot().resolve("LATEST"))
                                    .strip())
                    : table.snapshot();
            assertThat(TestTable.text("from " + Duck.parquet(files)))
                    .containsExactlyInAnyOrder("1 v" + round, "2 same");
            assertThat(plain.matches(table.stored().latest())).isTrue();
        }
        plain.removeOld(Instant.now());
        assertThat(versionsOnDisk()).isEqualTo(2);
        plain.removeOld(Instant.now().plus(PlainSnapshot.LINGER).plusSeconds(1));
        assertThat(versionsOnDisk()).isEqualTo(1);
    }

    @Test
    void anEmptyTableIsOneFileWithTheColumns() throws IOException {
        TestTable table = new TestTable(folder, "id int", "v string").prepare();
        table.commit(table.put("1", "a"));
        table.commit(TestTable.delete("1"));
        table.publish();

        assertThat(table.snapshot().toFile().list()).hasSize(1);
        assertThat(table.published()).isEmpty();
        assertThat(TestTable.text("select column_name from (describe from " + Duck.parquet(table.snapshot()) + ")"))
                .containsExactly("id", "v");
    }

    @Test
    void anUnchangedTableIsLeftAloneAndAMissingSnapshotComesBack() throws IOException {
        TestTable table = new TestTable(folder, "id int", "v string").prepare();
        table.commit(table.put("1", "a"));
        table.publish();
        List<java.nio.file.Path> files = files();

        table.publish();
        assertThat(files()).containsExactlyInAnyOrderElementsOf(files);

        Files.delete(table.snapshot());
        table.publish();
        assertThat(table.published()).containsExactly("1 a");
    }

    @Test
    void aWorkDirCanBeMovedOrCopied() throws IOException {
        TestTable table = new TestTable(folder.resolve("first"), "id int", "v string").prepare();
        table.commit(table.put("1", "a"));
        table.publish();
        Files.move(folder.resolve("first"), folder.resolve("moved"));
        assertThat(new TestTable(folder.resolve("moved"), "id int", "v string").published())
                .containsExactly("1 a");

        FileUtils.copy(
                Path.fromLocalFile(folder.resolve("moved").toFile()),
                Path.fromLocalFile(folder.resolve("first").toFile()),
                false);
        table.commit(table.put("1", "b"));
        table.publish();
        assertThat(table.published()).containsExactly("1 b");
    }

    private long versionsOnDisk() throws IOException {
        return files().stream()
                .filter(file -> file.startsWith(folder.resolve("parquet"))
                        && file.toString().endsWith(".parquet"))
                .map(java.nio.file.Path::getParent)
                .distinct()
                .count();
    }

    private List<java.nio.file.Path> files() throws IOException {
        try (Stream<java.nio.file.Path> files = Files.walk(folder)) {
            return files.toList();
        }
    }
}
