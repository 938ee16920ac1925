package dev.lockstep.cli;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.job.sync.JobMetrics;
import dev.lockstep.model.Metric;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** One line for each table of a running job: redrawn in place on a terminal, and printed now and then elsewhere. */
final class LiveLines {
    private static final Duration REDRAW_EVERY = Duration.ofSeconds(1);
    private static final Duration PRINT_EVERY = Duration.ofSeconds(5);
    private static final long STALL_WORTH_SAYING_MILLIS = 3000;

    private final List<String> tables;
    private final PrintWriter err;

    private final Set<String> said = new HashSet<>();
    private JobMetrics earlier = new JobMetrics(Map.of());
    private long earlierNanos = System.nanoTime();
    private List<String> shown = List.of();

    LiveLines(Pipeline pipeline, PrintWriter err) {
        this.tables = pipeline.tables().stream().map(Table::name).toList();
        this.err = err;
    }

    void update(JobMetrics now) {
        sayNotices(now);
        long nanos = System.nanoTime() - earlierNanos;
        if (nanos < (Progress.ON_TERMINAL ? REDRAW_EVERY : PRINT_EVERY).toNanos()) {
            return;
        }
        List<String> lines =
                tables.stream().map(table -> line(table, now, nanos / 1e9)).toList();
        if (Progress.ON_TERMINAL) {
            erase();
            // Without line wrap, each line takes one row however narrow the terminal is.
            lines.forEach(line -> err.println("\033[?7l" + line + "\033[?7h"));
        } else {
            lines.stream().filter(line -> !shown.contains(line)).forEach(err::println);
        }
        shown = lines;
        earlier = now;
        earlierNanos += nanos;
    }

    void sayNotices(JobMetrics now) {
        now.notices().stream().filter(said::add).forEach(this::say);
    }

    /** Prints a message that stays. */
    void say(String message) {
        erase();
        err.println(message);
    }

    private void erase() {
        if (Progress.ON_TERMINAL && !shown.isEmpty()) {
            err.print("\033[" + shown.size() + "F\033[J");
            shown = List.of();
        }
    }

    private String line(String table, JobMetrics now, double seconds) {
        long events = Math.max(0, now.sum(table, Metric.EVENTS) - earlier.sum(table, Metric.EVENTS));
        long stalled = now.max(table, Metric.INDEX_STALLED);
        return String.format(
                Locale.ROOT,
                "%-" + tables.stream().mapToInt(String::length).max().orElseThrow()
                        + "s %,9.0f events/s  lag %-8s written %,d  skipped %,d  dead letters %,d%s",
                table,
                events / seconds,
                span(events == 0 ? 0 : now.max(table, Metric.SOURCE_LAG)),
                now.sum(table, Metric.UPSERTS) + now.sum(table, Metric.DELETES),
                now.sum(table, Metric.STALE) + now.sum(table, Metric.UNCHANGED),
                now.sum(table, Metric.DEAD_LETTERS),
                stalled > STALL_WORTH_SAYING_MILLIS ? "  waiting for Elasticsearch for " + span(stalled) : "");
    }

    private static String span(long millis) {
        Duration span = Duration.ofMillis(millis);
        if (span.toHours() >= 48) {
            return span.toDays() + " d";
        }
        if (span.toMinutes() >= 120) {
            return span.toHours() + " h";
        }
        return span.toSeconds() >= 120 ? span.toMinutes() + " min" : String.format(Locale.ROOT, "%.1f s", millis / 1e3);
    }
}
