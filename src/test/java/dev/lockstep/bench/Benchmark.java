package dev.lockstep.bench;

import dev.lockstep.demo.events.Workload;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "benchmark",
        description = "Times Lockstep beside the same job in tuned Flink SQL, and prints Markdown tables.",
        footer = "%nExample: bin/benchmark throughput --workloads court-load --sides lockstep --runs 1",
        showDefaultValues = true,
        sortOptions = false,
        mixinStandardHelpOptions = true)
public final class Benchmark implements Callable<Integer> {
    @Parameters(
            split = ",",
            defaultValue = "throughput,limit,bootstrap,delay,scale,features",
            description =
                    "The sections. There are also readers, verify, and serve, which keeps warmed servers running.")
    private List<Section> sections;

    @Mixin
    private Options options;

    private enum Section {
        THROUGHPUT,
        LIMIT,
        BOOTSTRAP,
        DELAY,
        SCALE,
        FEATURES,
        READERS,
        VERIFY,
        SERVE
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Report report = new Report();
        try (Lab lab = new Lab(options)) {
            System.out.printf(
                    "Seed %d, %d cores, Java %s, heap %s, median of %d.%n",
                    lab.seed(),
                    Runtime.getRuntime().availableProcessors(),
                    Runtime.version(),
                    options.heap,
                    options.runs);
            for (Options.Named name : options.names) {
                measure(lab, name, report);
            }
            if (sections.contains(Section.SCALE)) {
                Scale.measure(lab, report);
            }
            if (sections.contains(Section.FEATURES)) {
                Features.measure(lab, report);
            }
            if (sections.contains(Section.READERS)) {
                Readers.measure(lab, report);
            }
            if (sections.contains(Section.VERIFY)) {
                Verifying.measure(options.verifyRows, options.runs, report);
            }
            if (sections.contains(Section.SERVE)) {
                System.out.println("--kafka " + lab.kafka() + " --elasticsearch "
                        + lab.http().url());
                Thread.currentThread().join();
            }
        } finally {
            // What was measured before a failure is still worth having.
            report.print(options.chart);
        }
        return 0;
    }

    private void measure(Lab lab, Options.Named name, Report report) throws Exception {
        Workload workload = options.workload(name, lab.seed());
        try (Input input = new Input(lab, workload)) {
            Throughput throughput = new Throughput(lab, input);
            if (sections.contains(Section.THROUGHPUT)) {
                throughput.measure(report);
            }
            if (sections.contains(Section.LIMIT)) {
                Bulks.measure(lab, input, report);
            }
            if (sections.contains(Section.BOOTSTRAP) && workload.shape() == Workload.Shape.LOAD) {
                Bootstrapping.measure(lab, input, throughput, report);
            }
            if (sections.contains(Section.DELAY) && options.delayed.contains(name)) {
                Delay.measure(lab, workload, throughput, report);
            }
        }
    }
}
