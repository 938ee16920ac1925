package dev.lockstep.job.sync;

import dev.lockstep.model.Metric;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** A job's metrics at one moment, from its accumulators. They count from the job's start or last failover. */
public record JobMetrics(Map<String, Object> accumulators) {
    public long sum(String table, Metric metric) {
        return values(table, metric).sum();
    }

    boolean has(String table, Metric metric) {
        return values(table, metric).findAny().isPresent();
    }

    public long max(String table, Metric metric) {
        return values(table, metric).max().orElse(0);
    }

    /** What the job has to tell the user. */
    public List<String> notices() {
        return accumulators.keySet().stream()
                .filter(name -> name.startsWith(Metric.NOTICE))
                .map(name -> name.substring(Metric.NOTICE.length()))
                .sorted()
                .toList();
    }

    private LongStream values(String table, Metric metric) {
        String prefix = metric.accumulatorPrefix(table);
        return accumulators.entrySet().stream()
                .filter(accumulator -> accumulator.getKey().startsWith(prefix))
                .mapToLong(accumulator -> (Long) accumulator.getValue());
    }
}
