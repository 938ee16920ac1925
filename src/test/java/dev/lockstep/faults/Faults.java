package dev.lockstep.faults;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "faults",
        description =
                "Plays seeded faults against real servers, and compares table, plain snapshot and index with a model.",
        mixinStandardHelpOptions = true)
public final class Faults implements Callable<Integer> {
    /** A run waits for most of its time. */
    private static final int AT_ONCE = 4;

    @Parameters(index = "0", defaultValue = "1", paramLabel = "FIRST_SEED", description = "Default: 1.")
    private int first;

    @Parameters(index = "1", defaultValue = "200", paramLabel = "LAST_SEED", description = "Default: 200.")
    private int last;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "FAULT",
            description = "Only the seeds that have one of these faults.")
    private Set<Fault> only = EnumSet.allOf(Fault.class);

    @Option(
            names = "--without",
            split = ",",
            paramLabel = "FAULT",
            description = "Only the seeds that have none of these faults.")
    private Set<Fault> without = EnumSet.noneOf(Fault.class);

    @Option(
            names = "--soak",
            arity = "0..1",
            fallbackValue = "20",
            paramLabel = "MINUTES",
            description = "Instead, run under steady load, for 20 minutes by default, and fail if anything grows.")
    private int soakMinutes;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Faults())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (soakMinutes > 0) {
            return Soak.passes(Duration.ofMinutes(soakMinutes), System.out) ? 0 : 1;
        }
        List<Outcome> outcomes = play(IntStream.rangeClosed(first, last)
                .mapToObj(Plan::of)
                .filter(plan ->
                        !Collections.disjoint(plan.faults(), only) && Collections.disjoint(plan.faults(), without))
                .toList());
        System.out.print(table(outcomes));
        return !outcomes.isEmpty() && outcomes.stream().allMatch(Outcome::passed) ? 0 : 1;
    }

    static List<Outcome> play(List<Plan> plans) throws InterruptedException, ExecutionException {
        // Before there are threads: a logger that is still being set up drops what others log.
        LoggerFactory.getLogger(Faults.class).info("Playing {} seeds", plans.size());
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
        try {
            List<Outcome> outcomes = new ArrayList<>();
            for (Future<Outcome> outcome : threads.invokeAll(plans.stream()
                    .<Callable<Outcome>>map(plan -> () -> told(plan))
                    .toList())) {
                outcomes.add(outcome.get());
            }
            return outcomes;
        } finally {
            threads.shutdownNow();
        }
    }

    private static Outcome told(Plan plan) throws IOException {
        Outcome outcome = Outcome.of(plan);
        System.err.println(outcome);
        return outcome;
    }

    private static String table(List<Outcome> outcomes) {
        String line = "%-20s %5s %6s %7s%n";
        StringBuilder table = new StringBuilder(String.format(Locale.ROOT, line, "fault", "runs", "fired", "failed"));
        for (Fault fault : Fault.values()) {
            List<Outcome> with = outcomes.stream()
                    .filter(outcome -> outcome.plan().faults().contains(fault))
                    .toList();
            if (!with.isEmpty()) {
                table.append(String.format(
                        Locale.ROOT,
                        line,
                        fault.name().toLowerCase(Locale.ROOT),
                        with.size(),
                        with.stream()
                                .filter(outcome -> outcome.fired().contains(fault))
                                .count(),
                        with.stream()
                                .filter(outcome -> outcome.failure() != null)
                                .count()));
            }
        }
        return table
                + String.format(
                        Locale.ROOT,
                        "%d runs, %d rows equal in all three copies. Seeds that failed or missed a fault: %s%n",
                        outcomes.size(),
                        outcomes.stream().mapToInt(Outcome::rows).sum(),
                        outcomes.stream()
                                .filter(outcome -> !outcome.passed())
                                .map(outcome -> outcome.plan().seed())
                                .toList());
    }
}
