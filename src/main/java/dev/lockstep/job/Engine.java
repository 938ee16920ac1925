package dev.lockstep.job;

import dev.lockstep.model.KeyGroups;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Flink for one job: the cluster that launched this program, or else an embedded one. */
public final class Engine {
    /** What every job's code relies on. */
    private static final Map<String, String> REQUIRED = Map.of(
            "pipeline.max-parallelism", String.valueOf(KeyGroups.COUNT),
            "pipeline.generic-types", "false",
            "pipeline.object-reuse", "true");

    private static final Map<String, String> EMBEDDED = Map.of(
            "rest.address", "127.0.0.1",
            "rest.bind-address", "127.0.0.1",
            "jobmanager.bind-host", "127.0.0.1",
            "taskmanager.bind-host", "127.0.0.1",
            "taskmanager.memory.managed.size", "512m",
            "taskmanager.memory.network.min", "256m",
            "taskmanager.memory.network.max", "256m",
            // Accumulators, which feed the progress lines, travel with heartbeats.
            "heartbeat.interval", "200",
            // A sleeping laptop or a long pause is no lost task manager.
            "heartbeat.timeout", "86400000",
            "parallelism.default",
                    String.valueOf(Math.min(8, Runtime.getRuntime().availableProcessors())));

    private Engine() {}

    public static boolean isEmbedded() {
        return StreamExecutionEnvironment.getExecutionEnvironment() instanceof LocalStreamEnvironment;
    }

    /** An environment with these options on top of the cluster's. */
    public static StreamExecutionEnvironment environment(Map<String, String> options) {
        Map<String, String> all = new HashMap<>(isEmbedded() ? EMBEDDED : Map.of());
        all.putAll(options);
        all.putAll(REQUIRED);
        return StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(all));
    }

    public static StreamExecutionEnvironment batch(Map<String, String> options) {
        Map<String, String> all = new HashMap<>(options);
        all.put("execution.runtime-mode", "BATCH");
        return environment(all);
    }
}
