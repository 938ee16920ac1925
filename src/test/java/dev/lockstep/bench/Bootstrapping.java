package dev.lockstep.bench;

import dev.lockstep.bench.Options.Side;
import dev.lockstep.demo.Topic;
import dev.lockstep.demo.events.Workload;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.util.FileUtils;

/** {@code lockstep bootstrap} from Parquet files of the rows that the baseline streams. */
final class Bootstrapping {
    private Bootstrapping() {}

    static void measure(Lab lab, Input input, Throughput throughput, Report report)
            throws IOException, InterruptedException {
        Workload workload = input.workload();
        Path files = RowFiles.parquet(
                workload.table(),
                workload.outcome().sourceRows(),
                lab.newFolder().resolve("rows"));
        String topic = Servers.uniqueName("empty");
        Topic.create(lab.kafka(), topic, Lab.WIDTH);
        List<Job.Usage> runs = new ArrayList<>();
        List<Double> elasticsearchCpu = new ArrayList<>();
        for (int round = 0; round < lab.options().runs; round++) {
            try (Trial trial = new Trial(lab, input)) {
                trial.settings().putObject("bootstrap").put("files", files.toString());
                double cpuBefore = lab.elasticsearchCpuSeconds();
                runs.add(trial.lockstep("bootstrap", trial.pipelineFileReading(topic)));
                elasticsearchCpu.add(lab.elasticsearchCpuSeconds() - cpuBefore);
                System.err.println(Report.label(workload) + ", bootstrap: " + runs.get(round));
                trial.check(Side.LOCKSTEP);
            }
        }
        Input.deleteTopic(lab, topic);
        FileUtils.deleteDirectory(files.toFile());
        double seconds = Run.median(runs, Job.Usage::wallSeconds);
        Report.Row row = report.row("Bootstrap")
                .text("Workload", Report.label(workload))
                .figure("Rows", workload.events(), 0)
                .figure("Wall s", seconds, 1)
                .figure("Job CPU s", Run.median(runs, Job.Usage::cpuSeconds), 1)
                .figure("Elasticsearch CPU s", Run.median(elasticsearchCpu, Double::doubleValue), 1);
        if (lab.options().sides.contains(Side.BASELINE)) {
            row.figure("Flink SQL streams them in s", throughput.baselineSeconds(), 1);
            report.ratio("Faster bootstrap", Report.label(workload), throughput.baselineSeconds() / seconds);
        }
    }
}
