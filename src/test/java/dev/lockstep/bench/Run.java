package dev.lockstep.bench;

import com.google.common.math.Quantiles;
import dev.lockstep.bench.Options.Side;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What it cost one side to sync a filled topic. */
record Run(double wallSeconds, double cpuSeconds, double elasticsearchCpuSeconds, double stateBytesPerKey) {
    static Run measure(Lab lab, Input input, Side side, String lockstepHeap) throws IOException, InterruptedException {
        String topic = input.filledTopic();
        try (Trial trial = new Trial(lab, input)) {
            StateSize state =
                    new StateSize(trial.folder().resolve(side == Side.BASELINE ? "checkpoints" : "work/state"));
            double elasticsearchBefore = lab.elasticsearchCpuSeconds();
            Job.Usage usage;
            try (Job job = side == Side.BASELINE
                    ? trial.startBaseline(topic, Baseline.Tuning.THROUGHPUT)
                    : Job.lockstep(
                            trial.folder(),
                            lockstepHeap,
                            "run",
                            trial.pipelineFileReading(topic),
                            "--until-caught-up")) {
                while (job.outlasts(Duration.ofMillis(250))) {
                    state.look();
                }
                usage = job.await(0);
            }
            double elasticsearch = lab.elasticsearchCpuSeconds() - elasticsearchBefore;
            state.look();
            Run run = new Run(
                    usage.wallSeconds(),
                    usage.cpuSeconds(),
                    elasticsearch,
                    state.peakBytes() / input.workload().outcome().keys());
            System.err.printf(
                    "%s, %s: %.1f s, job CPU %.1f s, Elasticsearch CPU %.1f s, %.0f state bytes a key%n",
                    Report.label(input.workload()),
                    side,
                    run.wallSeconds,
                    run.cpuSeconds,
                    elasticsearch,
                    run.stateBytesPerKey);
            trial.check(side);
            return run;
        }
    }

    /** Each figure's own median. */
    static Run median(List<Run> runs) {
        return new Run(
                median(runs, Run::wallSeconds),
                median(runs, Run::cpuSeconds),
                median(runs, Run::elasticsearchCpuSeconds),
                median(runs, Run::stateBytesPerKey));
    }

    static <T> double median(List<T> runs, ToDoubleFunction<T> figure) {
        return Quantiles.median().compute(runs.stream().mapToDouble(figure).toArray());
    }
}
