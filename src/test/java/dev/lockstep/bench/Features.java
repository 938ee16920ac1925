package dev.lockstep.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ObjectArrays;
import dev.lockstep.demo.ExamplePipeline;
import dev.lockstep.demo.events.EventFiles;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.demo.events.Spelling;
import dev.lockstep.demo.events.Workload;
import dev.lockstep.demo.events.Workload.Shape;
import dev.lockstep.testing.Duck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Every format, source and command, timed small and large on the court table. A new one is a line in {@link #ALL}. */
final class Features {
    private static final SampleTable TABLE = SampleTable.COURT;
    private static final int TABLES = 20;
    private static final List<Feature> ALL = List.of(
            new Feature("Debezium topic to Parquet", features -> features.topic(Spelling.DEBEZIUM)),
            new Feature("the same with Connect schemas", features -> features.topic(Spelling.DEBEZIUM_WITH_SCHEMA)),
            new Feature("flat topic to Parquet", features -> features.topic(Spelling.FLAT)),
            new Feature("Canal topic to Parquet", features -> features.topic(Spelling.CANAL)),
            new Feature("Maxwell topic to Parquet", features -> features.topic(Spelling.MAXWELL)),
            new Feature("event files to Parquet", Features::eventFiles),
            new Feature("20 tables that share the events", Features::manyTables),
            new Feature("Kudu to Parquet, first scan", features -> features.kudu(0)),
            new Feature("Kudu to Parquet, a tenth of the rows new", features -> features.kudu(features.size * 9 / 10)),
            new Feature("snapshots: two days to Parquet", Features::snapshots),
            new Feature(
                    "publish: resume, change a row, compact",
                    features -> features.synced().publish()),
            new Feature("export as Parquet", features -> features.synced().export("parquet")),
            new Feature("export as JSON lines", features -> features.synced().export("jsonl")),
            new Feature("verify a pipeline", features -> features.synced().command("verify")),
            new Feature("reindex", features -> features.synced().reindex()),
            new Feature("verify two tables", features -> features.compare(1, "verify")),
            new Feature(
                    "diff",
                    features -> features.compare(
                            0, "diff", "--to", features.lab.newFolder().resolve("diff"))),
            new Feature("--help", features -> features.alone(0, "--help")),
            new Feature("a mistake in the pipeline file", Features::mistake));

    private final Lab lab;
    private final int size;
    private SyncedTable synced;
    private Path days;

    private record Feature(String name, Timing timing) {}

    private interface Timing {
        Job.Usage measure(Features features) throws IOException, InterruptedException;
    }

    private Features(Lab lab, int size) {
        this.lab = lab;
        this.size = size;
    }

    static void measure(Lab lab, Report report) throws IOException, InterruptedException {
        List<Features> sizes = lab.options().featureSizes.stream()
                .map(size -> new Features(lab, size))
                .toList();
        try {
            for (Feature feature : ALL) {
                if (lab.options().features.matcher(feature.name()).find()) {
                    Report.Row row = report.row("Formats, sources and commands").text("Feature", feature.name());
                    for (Features features : sizes) {
                        Job.Usage usage = feature.timing().measure(features);
                        System.err.println(feature.name() + ", " + features.size + ": " + usage);
                        row.figure("Wall s, " + Report.format(features.size, 0), usage.wallSeconds(), 1);
                        row.figure("CPU s, " + Report.format(features.size, 0), usage.cpuSeconds(), 1);
                    }
                }
            }
        } finally {
            for (Features features : sizes) {
                if (features.synced != null) {
                    features.synced.close();
                }
            }
        }
    }

    private Job.Usage topic(Spelling spelling) throws IOException, InterruptedException {
        try (Input input = new Input(lab, workload(Shape.CHURN, size), spelling);
                Trial trial = new Trial(lab, input)) {
            trial.settings()
                    .withObject("changes")
                    .put("topic", input.filledTopic())
                    .put("format", spelling.format());
            return toParquet(trial);
        }
    }

    private Job.Usage eventFiles() throws IOException, InterruptedException {
        try (Input input = new Input(lab, workload(Shape.CHURN, size));
                Trial trial = new Trial(lab, input)) {
            EventFiles.write(input.workload(), Spelling.DEBEZIUM, trial.folder().resolve("events/1.jsonl"));
            trial.settings().putObject("changes").put("files", "events");
            return toParquet(trial);
        }
    }

    private Job.Usage manyTables() throws IOException, InterruptedException {
        try (Input input = new Input(lab, workload(Shape.CHURN, size / TABLES));
                Trial trial = new Trial(lab, input)) {
            trial.settings().withObject("changes").put("topic", input.filledTopic());
            ObjectNode tables = trial.pipeline().root().withObject("tables");
            while (tables.size() < TABLES) {
                tables.set("table_" + tables.size(), trial.settings());
            }
            Job.Usage usage = toParquet(trial);
            tables.fieldNames()
                    .forEachRemaining(table ->
                            trial.checkRows(Duck.parquet(trial.parquet().resolveSibling(table))));
            return usage;
        }
    }

    private Job.Usage snapshots() throws IOException, InterruptedException {
        try (Input input = new Input(lab, workload(Shape.LOAD, size));
                Trial trial = new Trial(lab, input)) {
            trial.settings().putObject("changes").put("snapshots", days().toString());
            return toParquet(trial);
        }
    }

    private Job.Usage kudu(int syncedBefore) throws IOException, InterruptedException {
        try (Input input = new Input(lab, workload(Shape.LOAD, size));
                Trial trial = new Trial(lab, input)) {
            KuduRows kudu = new KuduRows(TABLE, trial);
            if (syncedBefore > 0) {
                kudu.upsert(input.workload().outcome().sourceRows().limit(syncedBefore));
                trial.settings().remove("index");
                trial.lockstep("run", trial.pipelineFile(), "--until-caught-up");
            }
            kudu.upsert(input.workload().outcome().sourceRows().skip(syncedBefore));
            return toParquet(trial);
        }
    }

    private Job.Usage compare(int exit, String command, Object... more) throws IOException, InterruptedException {
        Object[] arguments = {command, day(1), day(2), "--key", TABLE.columns().get(0)};
        return alone(exit, ObjectArrays.concat(arguments, more, Object.class));
    }

    private Job.Usage mistake() throws IOException, InterruptedException {
        ExamplePipeline pipeline =
                new ExamplePipeline("mistake", lab.kafka(), lab.http().url());
        pipeline.add(TABLE, TABLE.tableName()).put("version", "update_time");
        return alone(2, "run", pipeline.write(lab.newFolder()));
    }

    private Job.Usage alone(int exit, Object... arguments) throws IOException, InterruptedException {
        try (Job job = Job.lockstep(lab.newFolder(), lab.options().heap, arguments)) {
            return job.await(exit);
        }
    }

    /** Without an index, whose cost would hide that of the source. */
    private static Job.Usage toParquet(Trial trial) throws IOException, InterruptedException {
        trial.settings().remove("index");
        Job.Usage usage = trial.lockstep("run", trial.pipelineFile(), "--until-caught-up");
        trial.checkRows(Duck.parquet(trial.parquet()));
        return usage;
    }

    private SyncedTable synced() throws IOException, InterruptedException {
        if (synced == null) {
            synced = new SyncedTable(lab, workload(Shape.LOAD, size));
        }
        return synced;
    }

    /** Two daily copies. From the first to the second, 1% of the rows go and 1% come. */
    private Path days() throws IOException {
        if (days == null) {
            days = lab.newFolder();
            RowFiles.parquet(
                    TABLE,
                    workload(Shape.LOAD, size + size / 100)
                            .outcome()
                            .sourceRows()
                            .skip(size / 100),
                    day(1));
            RowFiles.parquet(TABLE, workload(Shape.LOAD, size).outcome().sourceRows(), day(2));
        }
        return days;
    }

    private Path day(int number) throws IOException {
        return days().resolve("dt=2024-06-0" + number);
    }

    private Workload workload(Shape shape, int events) {
        return new Workload(TABLE, shape, events, lab.seed());
    }
}
