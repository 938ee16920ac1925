package dev.lockstep.bench;

import dev.lockstep.bench.Options.Side;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Both sides in turn on one filled topic. */
final class Throughput {
    private final Lab lab;
    private final Input input;
    private final Map<Side, List<Run>> runs = new EnumMap<>(Side.class);

    Throughput(Lab lab, Input input) {
        this.lab = lab;
        this.input = input;
    }

    void measure(Report report) throws IOException, InterruptedException {
        for (int round = 0; round < lab.options().runs; round++) {
            for (Side side : lab.options().sides) {
                run(side);
            }
        }
        String label = Report.label(input.workload());
        int events = input.workload().events();
        runs.forEach((side, all) -> {
            Run median = Run.median(all);
            report.row("Throughput")
                    .text("Workload", label)
                    .text("Job", Report.label(side))
                    .figure("Events", events, 0)
                    .figure("Wall s", median.wallSeconds(), 1)
                    .text(
                            "Each run",
                            all.stream()
                                    .map(run -> Report.format(run.wallSeconds(), 1))
                                    .collect(Collectors.joining(", ")))
                    .figure("Events/s", events / median.wallSeconds(), 0)
                    .figure("Job CPU s", median.cpuSeconds(), 1)
                    .figure("Job CPU µs/event", median.cpuSeconds() * 1e6 / events, 1)
                    .figure("Elasticsearch CPU s", median.elasticsearchCpuSeconds(), 1)
                    .figure("State bytes/key", median.stateBytesPerKey(), 0);
        });
        if (runs.size() == Side.values().length) {
            Run baseline = Run.median(runs.get(Side.BASELINE));
            Run lockstep = Run.median(runs.get(Side.LOCKSTEP));
            report.ratio("Events per second", label, baseline.wallSeconds() / lockstep.wallSeconds());
            report.ratio("Less job CPU", label, baseline.cpuSeconds() / lockstep.cpuSeconds());
            report.ratio("Less state", label, baseline.stateBytesPerKey() / lockstep.stateBytesPerKey());
        }
    }

    /** The baseline's wall time, from a run of its own if there has been none. */
    double baselineSeconds() throws IOException, InterruptedException {
        if (!runs.containsKey(Side.BASELINE)) {
            run(Side.BASELINE);
        }
        return Run.median(runs.get(Side.BASELINE)).wallSeconds();
    }

    private void run(Side side) throws IOException, InterruptedException {
        runs.computeIfAbsent(side, none -> new ArrayList<>()).add(Run.measure(lab, input, side, lab.options().heap));
    }
}
