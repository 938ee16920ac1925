package dev.lockstep.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.io.Resources;
import dev.lockstep.demo.ExamplePipeline;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.demo.events.Workload;
import dev.lockstep.testing.Duck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.text.StringSubstitutor;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.table.FileStoreTableFactory;

/** The Flink SQL job of {@code baseline.sql}. */
final class Baseline {
    enum Tuning {
        THROUGHPUT,
        DELAY
    }

    private Baseline() {}

    static String script(Lab lab, Path folder, Workload workload, String topic, Index index, Tuning tuning)
            throws IOException {
        SampleTable table = workload.table();
        String filter = ExamplePipeline.settings(table).path("filter").asText("TRUE");
        String dayFields =
                index.dayFields().stream().map(day -> ", `" + day + "` STRING").collect(joining());
        Map<String, Object> values = new HashMap<>();
        values.put("width", Lab.WIDTH);
        values.put("folder", "file://" + folder);
        values.put("miniBatch", tuning == Tuning.THROUGHPUT);
        values.put("flushInterval", tuning == Tuning.THROUGHPUT ? "1s" : "100ms");
        values.put("kafka", lab.kafka());
        values.put("topic", topic);
        values.put("endOffsets", endOffsets(workload));
        values.put("columns", declarations(table, table.columns()));
        values.put("key", table.columns().get(0));
        values.put("filter", filter.replace("nvl(", "coalesce("));
        values.put("elasticsearch", lab.http().url());
        values.put("index", index.name());
        values.put("fields", declarations(table, index.fields()) + ", `" + index.flagField() + "` INT" + dayFields);
        values.put("keyField", index.fields().get(0));
        values.put("constants", "1" + (dayFields.isEmpty() ? "" : ", CAST(CURRENT_DATE AS STRING)"));
        return StringSubstitutor.replace(
                Resources.toString(Resources.getResource(Baseline.class, "baseline.sql"), UTF_8), values);
    }

    /** The table's current files, for DuckDB. They can be read as they are only after a full compaction. */
    static String compactedFiles(Path folder) {
        org.apache.paimon.fs.Path table = new org.apache.paimon.fs.Path(folder + "/lake/default.db/copy");
        return FileStoreTableFactory.create(LocalFileIO.create(), table)
                .newSnapshotReader()
                .read()
                .dataSplits()
                .stream()
                .flatMap(split -> split
                        .convertToRawFiles()
                        .orElseThrow(() -> new IllegalStateException("The baseline's table is not fully compacted"))
                        .stream())
                .map(file -> Duck.literal(file.path()))
                .collect(joining(", ", "read_parquet([", "])"));
    }

    private static String declarations(SampleTable table, List<String> names) {
        return IntStream.range(0, names.size())
                .mapToObj(column -> "`" + names.get(column) + "` " + (table.isBigint(column) ? "BIGINT" : "STRING"))
                .collect(joining(", "));
    }

    /** Known ahead, so that the job also ends by itself when the topic is written while it runs. */
    private static String endOffsets(Workload workload) {
        long[] records = new long[Lab.WIDTH];
        workload.play(step -> records[step.partition(Lab.WIDTH)] += step.records());
        return IntStream.range(0, Lab.WIDTH)
                .mapToObj(partition -> "partition:" + partition + ",offset:" + records[partition])
                .collect(joining(";"));
    }
}
