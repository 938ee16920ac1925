package dev.lockstep.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.demo.events.Workload;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.Scan;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.scan.files.FileScan;
import dev.lockstep.testing.Duck;
import dev.lockstep.testing.KuduServer;
import dev.lockstep.testing.KuduTestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.util.function.FunctionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.paimon.shade.org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.paimon.shade.org.apache.orc.OrcFile;
import org.apache.paimon.shade.org.apache.orc.TypeDescription;
import org.apache.paimon.shade.org.apache.orc.Writer;

/** The same SKU rows through each reader, on one warm thread. */
final class Readers {
    private static final SampleTable TABLE = SampleTable.SKU;
    private static final int ROWS = 300_000;
    private static final Schema SCHEMA = new Schema(
            TABLE.columns().stream()
                    .map(name -> new Column(name, ColumnType.STRING))
                    .toList(),
            List.of(0));

    private Readers() {}

    static void measure(Lab lab, Report report) throws IOException {
        List<List<String>> rows = new Workload(TABLE, Workload.Shape.LOAD, ROWS, lab.seed())
                .outcome()
                .sourceRows()
                .toList();
        Path folder = lab.newFolder();
        Path parquet = RowFiles.parquet(TABLE, rows.stream(), folder.resolve("parquet"));
        Map<String, Scan> scans = new LinkedHashMap<>();
        scans.put("Parquet", new FileScan(parquet.toUri()));
        scans.put("ORC", orc(rows, folder.resolve("rows.orc")));
        scans.put(
                "Hive text",
                text(parquet, "000000_0", "format csv, header false, delimiter '\001', nullstr '\\N', quote ''"));
        scans.put("CSV", text(parquet, "rows.csv", "format csv"));
        scans.put("TSV", text(parquet, "rows.tsv", "format csv, delimiter '\t'"));
        scans.put("CSV, gzip", text(parquet, "rows.csv.gz", "format csv"));
        scans.put("JSON Lines", text(parquet, "rows.jsonl", "format json"));
        for (Map.Entry<String, Scan> scan : scans.entrySet()) {
            time(scan.getKey(), scan.getValue(), lab, report);
        }
        try (KuduServer kudu = new KuduServer(Map.of())) {
            KuduTestTable table = KuduTestTable.of(kudu, TABLE, Lab.WIDTH);
            rows.forEach(FunctionUtils.uncheckedConsumer(table::upsertText));
            table.flush();
            time("Kudu", table.scan(), lab, report);
        }
    }

    private static void time(String name, Scan scan, Lab lab, Report report) throws IOException {
        read(scan);
        List<Double> seconds = new ArrayList<>();
        for (int round = 0; round < lab.options().runs; round++) {
            long start = System.nanoTime();
            read(scan);
            seconds.add((System.nanoTime() - start) / 1e9);
        }
        report.row("Readers").text("Reader", name).figure("Rows/s", ROWS / Run.median(seconds, Double::doubleValue), 0);
    }

    private static void read(Scan scan) throws IOException {
        long rows = 0;
        for (ScanSplit split : scan.splits(SCHEMA)) {
            try (RowReader reader = split.open()) {
                while (reader.next() != null) {
                    rows++;
                }
            }
        }
        if (rows != ROWS) {
            throw new IllegalStateException("Read " + rows + " of " + ROWS + " rows");
        }
    }

    private static Scan text(Path parquet, String name, String options) {
        Path file = parquet.resolveSibling(name);
        Duck.execute("copy (from %s) to %s (%s)".formatted(Duck.parquet(parquet), Duck.literal(file), options));
        return new FileScan(file.toUri());
    }

    private static Scan orc(List<List<String>> rows, Path file) throws IOException {
        TypeDescription type = TypeDescription.fromString(TABLE.columns().stream()
                .map(name -> name + ":string")
                .collect(Collectors.joining(",", "struct<", ">")));
        try (Writer writer = OrcFile.createWriter(
                new org.apache.hadoop.fs.Path(file.toString()),
                OrcFile.writerOptions(new Configuration()).setSchema(type))) {
            VectorizedRowBatch batch = type.createRowBatch(1);
            for (List<String> row : rows) {
                batch.reset();
                for (int column = 0; column < row.size(); column++) {
                    ((BytesColumnVector) batch.cols[column])
                            .setVal(0, String.valueOf(row.get(column)).getBytes(UTF_8));
                }
                batch.size = 1;
                writer.addRowBatch(batch);
            }
        }
        return new FileScan(file.toUri());
    }
}
