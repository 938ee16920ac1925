package dev.lockstep.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;

/** A job in this JVM under steady churn of a fixed set of keys. Nothing may grow once it has warmed up. */
final class Soak {
    private static final int KEYS = 50_000;
    private static final int EVENTS_PER_SECOND = 300;
    private static final Duration SAMPLE_EVERY = Duration.ofSeconds(20);

    private final Run run;
    private final PrintStream out;
    private final List<Sample> samples = new ArrayList<>();

    /** @param checkpointMillis the shortest of the last ten, since other programs lengthen some */
    record Sample(double heapMegabytes, double files, double checkpointMillis) {}

    private Soak(Run run, PrintStream out) {
        this.run = run;
        this.out = out;
    }

    static boolean passes(Duration length, PrintStream out) throws Exception {
        Path folder = Files.createTempDirectory("lockstep-soak-");
        try (Run run = new Run(new Plan(1, Feed.Kind.KAFKA, true, 2, false, List.of()), folder)) {
            Soak soak = new Soak(run, out);
            soak.load(length);
            run.sync();
            out.println(Verdict.judge(run) + " rows are equal in the table, the plain snapshot and the index");
            return isFlat(soak.samples, out);
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    /** Compares the third quarter of the samples with the last. The first half fills the table's history. */
    static boolean isFlat(List<Sample> samples, PrintStream out) {
        return Stream.of(
                        staysWithin(1.05, "heap after GC, MB", samples, Sample::heapMegabytes, out),
                        staysWithin(1.1, "files", samples, Sample::files, out),
                        staysWithin(1.3, "checkpoint, ms", samples, Sample::checkpointMillis, out))
                .allMatch(flat -> flat);
    }

    private static boolean staysWithin(
            double factor, String name, List<Sample> samples, ToDoubleFunction<Sample> value, PrintStream out) {
        List<Double> quarters = IntStream.range(0, 4)
                .mapToObj(quarter -> samples.subList(quarter * samples.size() / 4, (quarter + 1) * samples.size() / 4))
                .map(quarter -> Quantiles.median()
                        .compute(quarter.stream().mapToDouble(value).toArray()))
                .toList();
        boolean flat = quarters.get(3) <= factor * quarters.get(2);
        out.printf(
                Locale.ROOT,
                "%-18s by quarter %s: %s%n",
                name,
                quarters.stream().map(Math::round).toList(),
                flat ? "flat" : "GROWS");
        return flat;
    }

    private void load(Duration length) throws Exception {
        List<String> ids = run.history.newKeys(KEYS);
        TopicFeed topic = (TopicFeed) run.feed;
        // Dead letters are kept for good, and would count as growth.
        topic.stayWellFormed();
        topic.sendTo(0, run.history.set(ids, "1"));
        run.settings.realistic();
        out.printf(
                Locale.ROOT,
                "Heap limit %d MB%nsecond  heap MB  files  checkpoint ms%n",
                Runtime.getRuntime().maxMemory() >> 20);
        try (Job job = run.start()) {
            Instant began = Instant.now();
            for (long second = 1; second <= length.toSeconds(); second++) {
                topic.deliver(run.random
                        .ints(EVENTS_PER_SECOND, 0, KEYS)
                        .mapToObj(key -> run.history.change(ids.get(key)))
                        .toList());
                topic.forget();
                if (second % SAMPLE_EVERY.toSeconds() == 0) {
                    sample(job, second);
                }
                Thread.sleep(Math.max(
                        0,
                        Duration.between(Instant.now(), began.plusSeconds(second))
                                .toMillis()));
            }
            job.awaitRecovery();
            assertThat(job.checkpoints().at("/counts/restored").asLong())
                    .as("restarts")
                    .isZero();
        }
    }

    private void sample(Job job, long second) throws IOException {
        double[] durations = Streams.stream(job.checkpoints().path("history"))
                .filter(checkpoint -> checkpoint.path("status").asText().equals("COMPLETED"))
                .mapToDouble(
                        checkpoint -> checkpoint.path("end_to_end_duration").asDouble())
                .toArray();
        System.gc();
        Sample sample = new Sample(
                ManagementFactory.getMemoryPoolMXBeans().stream()
                                .filter(pool -> pool.getType() == MemoryType.HEAP)
                                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                                .sum()
                        / 1048576.0,
                run.disk.fileCount(),
                Arrays.stream(durations).min().orElseThrow());
        samples.add(sample);
        out.printf(
                Locale.ROOT,
                "%6d %8.1f %6.0f %14.0f%n",
                second,
                sample.heapMegabytes(),
                sample.files(),
                sample.checkpointMillis());
    }
}
