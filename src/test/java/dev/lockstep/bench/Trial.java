package dev.lockstep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lockstep.bench.Options.Side;
import dev.lockstep.config.IndexSettings.OnDelete;
import dev.lockstep.demo.ExamplePipeline;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.testing.Duck;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.flink.util.FileUtils;

/** One run's folder, index and pipeline file, and the check of what it leaves in them. */
final class Trial implements AutoCloseable {
    private final Lab lab;
    private final Input input;
    private final SampleTable table;
    private final Path folder;
    private final Index index;
    private final ExamplePipeline pipeline;
    private final ObjectNode settings;

    Trial(Lab lab, Input input) throws IOException {
        this.lab = lab;
        this.input = input;
        table = input.workload().table();
        folder = lab.newFolder();
        index = new Index(lab, table);
        pipeline = new ExamplePipeline("benchmark", lab.kafka(), lab.http().url());
        pipeline.root().put("parallelism", Lab.WIDTH).put("checkpoint-every", "10s");
        settings = pipeline.add(table, table.tableName());
        settings.withObject("parquet").put("buckets", Lab.WIDTH);
        settings.withObject("index").put("name", index.name());
        if (lab.options().onDelete == OnDelete.REMOVE) {
            settings.withObject("index").put("on-delete", "remove").remove("flag-field");
        }
    }

    Path folder() {
        return folder;
    }

    Index index() {
        return index;
    }

    ExamplePipeline pipeline() {
        return pipeline;
    }

    /** The table's part of the pipeline file, to be changed before a command starts. */
    ObjectNode settings() {
        return settings;
    }

    /** Lockstep's plain snapshot. */
    Path parquet() {
        return folder.resolve("work/parquet").resolve(table.tableName());
    }

    Path pipelineFile() throws IOException {
        return pipeline.write(folder);
    }

    Path pipelineFileReading(String topic) throws IOException {
        settings.withObject("changes").put("topic", topic);
        return pipelineFile();
    }

    /** Runs a command of Lockstep's, which has to succeed. */
    Job.Usage lockstep(Object... arguments) throws IOException, InterruptedException {
        try (Job job = Job.lockstep(folder, lab.options().heap, arguments)) {
            return job.await(0);
        }
    }

    Job startBaseline(String topic, Baseline.Tuning tuning) throws IOException {
        return Job.flinkSql(
                folder, lab.options().heap, Baseline.script(lab, folder, input.workload(), topic, index, tuning));
    }

    void check(Side side) {
        checkRows(side == Side.BASELINE ? Baseline.compactedFiles(folder) : Duck.parquet(parquet()));
        boolean flags = side == Side.LOCKSTEP && lab.options().onDelete == OnDelete.FLAG;
        index.check(input.live(), flags ? input.flagged() : Digest.EMPTY);
    }

    void checkRows(String from) {
        assertThat(Digest.ofParquet(table, from)).as("the rows of " + from).isEqualTo(input.live());
    }

    @Override
    public void close() throws IOException {
        index.close();
        FileUtils.deleteDirectory(folder.toFile());
    }
}
