package dev.lockstep.bench;

import com.google.common.math.Quantiles;
import dev.lockstep.bench.Options.Side;
import dev.lockstep.demo.Topic;
import dev.lockstep.demo.events.Workload;
import dev.lockstep.testing.OwnThread;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** The time from Kafka to the index at a steady rate, in milliseconds. */
record Delay(double median, double p99, int probes) {
    private static final Duration POLL = Duration.ofMillis(10);

    static void measure(Lab lab, Workload base, Throughput throughput, Report report)
            throws IOException, InterruptedException {
        Options options = lab.options();
        int rate = options.rate != null ? options.rate : (int) (base.events() / throughput.baselineSeconds() / 2);
        Workload workload = new Workload(base.table(), base.shape(), rate * options.seconds * 3 / 2, base.seed());
        Map<Side, List<Delay>> runs = new EnumMap<>(Side.class);
        try (Input input = new Input(lab, workload)) {
            for (int round = 0; round < options.runs; round++) {
                for (Side side : options.sides) {
                    runs.computeIfAbsent(side, none -> new ArrayList<>()).add(run(lab, input, side, rate));
                }
            }
        }
        runs.forEach((side, all) -> report.row("Delay from Kafka to the index")
                .text("Workload", Report.label(workload))
                .text("Job", Report.label(side))
                .figure("Events/s", rate, 0)
                .figure("Probes", Run.median(all, Delay::probes), 0)
                .figure("Median ms", Run.median(all, Delay::median), 0)
                .figure("p99 ms", Run.median(all, Delay::p99), 0));
        if (runs.size() == Side.values().length) {
            report.ratio(
                    "Shorter p99 delay",
                    Report.label(workload),
                    Run.median(runs.get(Side.BASELINE), Delay::p99) / Run.median(runs.get(Side.LOCKSTEP), Delay::p99));
        }
    }

    private static Delay run(Lab lab, Input input, Side side, int rate) throws IOException, InterruptedException {
        String name = Servers.uniqueName("delay");
        Topic.create(lab.kafka(), name, Lab.WIDTH);
        try (Trial trial = new Trial(lab, input);
                Topic topic = new Topic(lab.kafka(), name);
                Job job = side == Side.BASELINE
                        ? trial.startBaseline(name, Baseline.Tuning.DELAY)
                        : Job.lockstep(trial.folder(), lab.options().heap, "run", trial.pipelineFileReading(name))) {
            SteadyFeed feed = new SteadyFeed(input.workload(), rate, topic);
            Probes first = new Probes(lab.http(), trial.index().name());
            feed.begin(first);
            watch(job, first, () -> false);
            Probes probes = new Probes(lab.http(), trial.index().name());
            CompletableFuture<Void> feeding =
                    CompletableFuture.runAsync(() -> feed.sendRest(probes), OwnThread::execute);
            watch(job, probes, () -> !feeding.isDone());
            feeding.join();
            if (side == Side.BASELINE) {
                job.await(0);
            } else {
                job.stop();
                trial.lockstep("run", trial.pipelineFile(), "--until-caught-up");
            }
            Map<Integer, Double> percentiles =
                    Quantiles.percentiles().indexes(50, 99).compute(probes.delayMillis());
            Delay delay = new Delay(
                    percentiles.get(50),
                    percentiles.get(99),
                    probes.delayMillis().size());
            System.err.println(Report.label(input.workload()) + ", " + side + ": " + delay);
            trial.check(side);
            return delay;
        } finally {
            Input.deleteTopic(lab, name);
        }
    }

    private static void watch(Job job, Probes probes, BooleanSupplier moreToCome)
            throws IOException, InterruptedException {
        while (moreToCome.getAsBoolean() || probes.arePending()) {
            boolean running = job.outlasts(POLL);
            probes.poll();
            if (!running && probes.arePending()) {
                throw job.failure();
            }
        }
    }
}
