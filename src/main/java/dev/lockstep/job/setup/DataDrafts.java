package dev.lockstep.job.setup;

import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import dev.lockstep.scan.files.FileScan;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Drafts a table from Parquet, ORC or text files. */
final class DataDrafts {
    private DataDrafts() {}

    static Draft of(FileScan scan, String name, Map<String, Object> changes, Map<String, Object> bootstrap)
            throws IOException {
        List<Column> declared = scan.columns();
        if (declared.isEmpty()) {
            throw new UsageException("there is no file with a header, a schema or a row to take columns from");
        }
        Schema asText = new Schema(
                declared.stream()
                        .map(column -> column.type().kind() == ColumnType.Kind.BYTES
                                ? column
                                : new Column(column.name(), ColumnType.STRING))
                        .toList(),
                List.of());
        List<Row> rows = new RowSample(scan.splits(asText)).rows();
        Map<String, List<String>> values = new LinkedHashMap<>();
        Map<String, Typed> columns = new LinkedHashMap<>();
        for (int index : IntStream.range(0, declared.size()).toArray()) {
            Column column = declared.get(index);
            List<String> texts = rows.stream()
                    .filter(row -> !row.isNull(index))
                    .map(row -> row.binary().getString(index).toString())
                    .filter(text -> !text.isBlank())
                    .toList();
            values.put(column.name(), texts);
            boolean settled = scan.isTyped() || scan.partitionColumns().contains(column.name());
            columns.put(column.name(), settled ? new Typed(column.type(), null) : GuessedTypes.ofText(texts));
        }
        return new Draft(
                name,
                columns,
                Draft.guessKey(values, rows.size()),
                "it is only known to be unique in " + rows.size() + " sampled rows",
                changes,
                bootstrap);
    }
}
