package dev.lockstep.scan.files;

import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Values;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.util.InstantiationUtil;

/** All that a scan gives, with each row spelled as its values between bars. */
record Read(List<String> rows, List<DeadLetter> letters) {
    /** Columns as in "id bigint; name string". The first is the key. */
    static Schema schema(String columns) {
        return new Schema(
                Arrays.stream(columns.split("; "))
                        .map(column -> column.split(" "))
                        .map(parts ->
                                new Column(parts[0], ColumnType.parse(parts[1]).orElseThrow()))
                        .toList(),
                List.of(0));
    }

    static FileScan scan(Path location) {
        return new FileScan(location.toUri());
    }

    static FileScan inSmallSplits(Path location, long bytes) {
        return new FileScan(new org.apache.flink.core.fs.Path(location.toUri()), bytes, Map.of());
    }

    static String columns(Path location) throws IOException {
        return scan(location).columns().stream()
                .map(column -> column.name() + " " + column.type())
                .collect(Collectors.joining("; "));
    }

    static Read declared(Path location) throws Exception {
        return of(location, columns(location));
    }

    static Read of(Path location, String columns) throws Exception {
        return of(scan(location).splits(schema(columns)), schema(columns));
    }

    static Read of(List<ScanSplit> splits, Schema schema) throws Exception {
        Read read = new Read(new ArrayList<>(), new ArrayList<>());
        for (ScanSplit split : splits) {
            try (RowReader reader = InstantiationUtil.clone(split).open()) {
                boolean more = true;
                while (more) {
                    more = read.take(reader, schema);
                }
            }
        }
        return read;
    }

    List<String> reasons() {
        return letters.stream().map(DeadLetter::reason).toList();
    }

    private boolean take(RowReader reader, Schema schema) throws IOException {
        try {
            Row row = reader.next();
            return row != null
                    && rows.add(IntStream.range(0, schema.size())
                            .mapToObj(column -> row.get(column, schema.type(column)))
                            .map(value -> value == null ? "NULL" : Values.text(value))
                            .collect(Collectors.joining("|")));
        } catch (BadRowException e) {
            return letters.add(e.letter());
        }
    }
}
