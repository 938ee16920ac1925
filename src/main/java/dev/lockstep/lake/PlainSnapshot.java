package dev.lockstep.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.lockstep.scan.table.FlatParquetWriter;
import dev.lockstep.scan.table.PlainParquetWriter;
import dev.lockstep.scan.table.StoredTable;
import dev.lockstep.scan.table.TableFiles;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.paimon.format.parquet.ParquetInputFile;
import org.apache.paimon.format.parquet.ParquetUtil;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.shade.org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.paimon.shade.org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.paimon.shade.org.apache.parquet.io.SeekableInputStream;
import org.apache.paimon.shade.org.apache.parquet.schema.MessageType;

/**
 * Publishes a table as ordinary Parquet files. Each version is written whole into a folder of its own, and then made the
 * current one. Its name ends with a digest of the table's files, which tells after a restart whether it is up to date.
 */
final class PlainSnapshot {
    /** For how long the previous version stays for those who are still reading it. */
    static final Duration LINGER = Duration.ofMinutes(10);

    private final StoredTable table;
    private final SnapshotVersions versions;

    PlainSnapshot(StoredTable table, Path target) {
        this(table, SnapshotVersions.at(target));
    }

    PlainSnapshot(StoredTable table, SnapshotVersions versions) {
        this.table = table;
        this.versions = versions;
    }

    /** The end of the last publish, or the table's creation when there is no snapshot. */
    Instant publishedAt() throws IOException {
        return versions.current()
                .map(SnapshotVersions.Current::since)
                .orElseGet(() ->
                        Instant.ofEpochMilli(table.paimon().schemaManager().earliestCreationTime()));
    }

    boolean matches(TableFiles files) throws IOException {
        return versions.current()
                .filter(current -> current.name().endsWith(digest(files)))
                .isPresent();
    }

    /** Publishes what a full compaction gave, unless that is the current version. */
    void publish(TableFiles compacted) throws IOException {
        if (matches(compacted)) {
            return;
        }
        List<String> previous =
                versions.current().map(SnapshotVersions.Current::name).stream().toList();
        removeAllBut(previous);
        String version = System.currentTimeMillis() + "-" + digest(compacted);
        List<Callable<Path>> copies = new ArrayList<>();
        compacted
                .buckets()
                .forEach((bucket, files) -> files.forEach(file -> {
                    Path target = versions.file(version, copies.size());
                    copies.add(() -> copy(bucket, file, target));
                }));
        if (Workers.all(copies).isEmpty()) {
            new PlainParquetWriter(versions.file(version, 0), table.schema()).close();
        }
        versions.switchTo(version);
    }

    void removeOld(Instant now) throws IOException {
        Optional<SnapshotVersions.Current> current = versions.current();
        if (current.isPresent() && current.get().since().plus(LINGER).isBefore(now)) {
            removeAllBut(List.of(current.get().name()));
        }
    }

    private void removeAllBut(List<String> kept) throws IOException {
        FileSystem fileSystem = versions.folder().getFileSystem();
        if (!fileSystem.exists(versions.folder())) {
            return;
        }
        for (FileStatus version : fileSystem.listStatus(versions.folder())) {
            String name = version.getPath().getName();
            if (SnapshotVersions.NAME.matcher(name).matches() && !kept.contains(name)) {
                fileSystem.delete(version.getPath(), true);
            }
        }
    }

    /** Copies the table's own columns, still encoded and compressed, and leaves Paimon's behind. */
    private Path copy(int bucket, DataFileMeta file, Path target) throws IOException {
        FileIO fileIo = table.paimon().fileIO();
        org.apache.paimon.fs.Path source = table.paths(bucket).toPath(file);
        MessageType schema = PlainParquetWriter.parquetSchema(table.schema());
        try (ParquetFileReader reader = ParquetUtil.getParquetReader(fileIo, source, file.fileSize());
                SeekableInputStream in = ParquetInputFile.fromPath(fileIo, source, file.fileSize())
                        .newStream();
                PositionOutputStream out = fileIo.newOutputStream(StoredTable.paimonPath(target), false)) {
            ParquetFileWriter writer = FlatParquetWriter.start(out, schema);
            for (BlockMetaData group : reader.getRowGroups()) {
                Workers.checkInterrupt();
                int systemColumns = group.getColumns().size() - schema.getFieldCount();
                writer.startBlock(group.getRowCount());
                for (int column = 0; column < schema.getFieldCount(); column++) {
                    ColumnChunkMetaData chunk = group.getColumns().get(systemColumns + column);
                    writer.appendColumnChunk(
                            schema.getColumns().get(column),
                            in,
                            chunk,
                            null,
                            reader.readColumnIndex(chunk),
                            reader.readOffsetIndex(chunk));
                }
                writer.endBlock();
            }
            writer.end(Map.of());
        }
        return target;
    }

    private String digest(TableFiles files) {
        String names = files.all().map(DataFileMeta::fileName).sorted().collect(Collectors.joining(","));
        return Hashing.farmHashFingerprint64()
                .hashString(table.paimon().schema().id() + ":" + names, UTF_8)
                .toString();
    }
}
