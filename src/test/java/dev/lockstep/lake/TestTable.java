package dev.lockstep.lake;

import dev.lockstep.config.ParquetSettings;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.config.WorkDir;
import dev.lockstep.filter.Filter;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Values;
import dev.lockstep.model.Write;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.scan.table.StoredTable;
import dev.lockstep.scan.table.TableScan;
import dev.lockstep.testing.Duck;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.core.fs.Path;
import org.apache.paimon.table.sink.CommitMessage;

/** A table in a folder, written to without a Flink job. */
final class TestTable {
    final Pipeline pipeline;
    final Table table;

    /** Columns are spelled "name type"; those whose name starts with "id" are the key. */
    TestTable(java.nio.file.Path workDir, String... columns) {
        this(workDir, ParquetSettings.DEFAULT, columns);
    }

    TestTable(java.nio.file.Path workDir, ParquetSettings settings, String... columns) {
        List<Column> parsed = Arrays.stream(columns)
                .map(column -> new Column(
                        column.substring(0, column.lastIndexOf(' ')),
                        ColumnType.parse(column.substring(column.lastIndexOf(' ')))
                                .orElseThrow()))
                .toList();
        List<Integer> key = IntStream.range(0, columns.length)
                .filter(column -> columns[column].toLowerCase(Locale.ROOT).startsWith("id"))
                .boxed()
                .toList();
        table = new Table("items", new Schema(parsed, key), Filter.ALL, null, null, null, settings, null);
        pipeline = new Pipeline(
                "test",
                new WorkDir(Path.fromLocalFile(workDir.toFile())),
                ZoneOffset.UTC,
                null,
                Duration.ofSeconds(1),
                Map.of(),
                null,
                null,
                null,
                List.of(table));
    }

    TestTable prepare() throws IOException {
        Lake.prepare(pipeline, table);
        return this;
    }

    Path folder() {
        return pipeline.workDir().table(table.name());
    }

    StoredTable stored() {
        return StoredTable.open(folder());
    }

    java.nio.file.Path snapshot() {
        return java.nio.file.Path.of(pipeline.workDir().parquet(table.name()).getPath());
    }

    Row row(String... values) {
        Schema schema = table.schema();
        return new RowBuilder(schema)
                .of(column -> values[column] == null ? null : Values.parse(schema.type(column), values[column]));
    }

    Write put(String... values) {
        Row row = row(values);
        return new Write(RowKey.of(table.schema(), row), row, 0);
    }

    static Write delete(String... key) {
        return new Write(RowKey.ofParts(List.of(key)), null, 0);
    }

    List<CommitMessage> flush(Write... writes) throws IOException {
        WriteBuffer buffer = new WriteBuffer(stored());
        Arrays.stream(writes).forEach(buffer::add);
        return buffer.flush();
    }

    void commit(Write... writes) throws IOException {
        Commits.commit(stored(), flush(writes));
    }

    void publish() throws IOException {
        Lake.compactAndPublish(pipeline, table);
    }

    List<Row> rows() throws IOException {
        return read(new TableScan(folder()).splits(table.schema()));
    }

    static List<Row> read(List<ScanSplit> splits) throws IOException {
        List<Row> rows = new ArrayList<>();
        for (ScanSplit split : splits) {
            try (RowReader reader = split.open()) {
                for (Row row = reader.next(); row != null; row = reader.next()) {
                    rows.add(row);
                }
            }
        }
        return rows;
    }

    /** The plain snapshot as DuckDB reads it, each row as its values joined by spaces. */
    List<String> published() {
        return text("select columns(*)::varchar from " + Duck.parquet(snapshot()));
    }

    static List<String> text(String sql) {
        return Duck.query(sql).stream()
                .map(row -> row.values().stream().map(String::valueOf).collect(Collectors.joining(" ")))
                .toList();
    }
}
