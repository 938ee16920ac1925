package dev.lockstep.bench;

import static java.util.stream.Collectors.joining;

import dev.lockstep.demo.events.JsonText;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.testing.Duck;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.util.function.FunctionUtils;

/** Rows as the files that a warehouse would hold. */
final class RowFiles {
    private RowFiles() {}

    /** Fills a new folder with Parquet files and a {@code _SUCCESS}. */
    static Path parquet(SampleTable table, Stream<List<String>> rows, Path folder) throws IOException {
        Path lines = Files.createDirectories(folder.getParent()).resolve("rows.jsonl");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(lines), 1 << 16)) {
            rows.forEachOrdered(FunctionUtils.uncheckedConsumer(row -> {
                out.write(JsonText.object(json -> JsonText.fields(json, table, table.columns(), row)));
                out.write('\n');
            }));
        }
        Duck.execute("copy (from %s) to %s (format parquet, per_thread_output, row_group_size 50000)"
                .formatted(jsonLines(table, lines), Duck.literal(folder)));
        Files.delete(lines);
        Files.createFile(folder.resolve("_SUCCESS"));
        return folder;
    }

    /** Files of JSON lines, for DuckDB. */
    static String jsonLines(SampleTable table, Path files) {
        String columns = IntStream.range(0, table.columns().size())
                .mapToObj(
                        column -> table.columns().get(column) + (table.isBigint(column) ? ": 'bigint'" : ": 'varchar'"))
                .collect(joining(", "));
        return "read_ndjson(" + Duck.literal(files) + ", columns = {" + columns + "})";
    }
}
