package dev.lockstep.model;

import java.util.UUID;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.metrics.Gauge;

/** A number that Flink's reporters see as a metric, and the command that started the job as an accumulator. */
public final class Tally {
    private final LongCounter value = new LongCounter();

    public Tally(RuntimeContext context, String table, Metric metric) {
        // A name of its own keeps Flink from adding up values, such as delays, that the reader combines otherwise.
        context.addAccumulator(metric.accumulatorPrefix(table) + UUID.randomUUID(), value);
        Metric.group(context.getMetricGroup(), table).gauge(metric.label(), (Gauge<Long>) value::getLocalValue);
    }

    public void add(long amount) {
        value.add(amount);
    }

    public void set(long amount) {
        value.add(amount - value.getLocalValuePrimitive());
    }
}
