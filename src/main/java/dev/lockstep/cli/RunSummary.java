package dev.lockstep.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.deadletter.DeadLetters;
import dev.lockstep.job.sync.JobMetrics;
import dev.lockstep.model.Metric;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** What one run did. Dead letters are counted where they are stored, because a failover resets the job's counts. */
final class RunSummary {
    private final Pipeline pipeline;
    private final Map<String, Long> lettersBefore = new HashMap<>();

    record Counts(long events, long stale, long unchanged, long upserts, long deletes, long deadLetters) {}

    RunSummary(Pipeline pipeline) throws IOException {
        this.pipeline = pipeline;
        for (Table table : pipeline.tables()) {
            lettersBefore.put(table.name(), letters(table.name()));
        }
    }

    /** Prints it, and gives the exit code. */
    int print(JobMetrics numbers, boolean json, PrintWriter out, PrintWriter err) throws IOException {
        Map<String, Counts> tables = new LinkedHashMap<>();
        for (Table table : pipeline.tables()) {
            tables.put(table.name(), counts(table.name(), numbers));
        }
        if (json) {
            out.println(new ObjectMapper().writeValueAsString(Map.of("tables", tables)));
        } else {
            tables.forEach((table, counts) -> out.printf(
                    Locale.ROOT,
                    "%s: %,d events, %,d upserts, %,d deletes, %,d stale, %,d unchanged, %,d dead letters%n",
                    table,
                    counts.events(),
                    counts.upserts(),
                    counts.deletes(),
                    counts.stale(),
                    counts.unchanged(),
                    counts.deadLetters()));
        }
        if (tables.values().stream().allMatch(counts -> counts.deadLetters() == 0)) {
            return Exit.DONE;
        }
        err.println("There are new dead letters. To see them: lockstep dead-letters list PIPELINE");
        return Exit.DEAD_LETTERS;
    }

    private Counts counts(String table, JobMetrics numbers) throws IOException {
        return new Counts(
                numbers.sum(table, Metric.EVENTS),
                numbers.sum(table, Metric.STALE),
                numbers.sum(table, Metric.UNCHANGED),
                numbers.sum(table, Metric.UPSERTS),
                numbers.sum(table, Metric.DELETES),
                Math.max(
                        numbers.sum(table, Metric.DEAD_LETTERS),
                        letters(table) - lettersBefore.getOrDefault(table, 0L)));
    }

    private long letters(String table) throws IOException {
        return DeadLetters.count(pipeline.workDir().deadLetters(table));
    }
}
