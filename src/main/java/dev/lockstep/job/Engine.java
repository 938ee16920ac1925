package dev.lockstep.job;

import dev.lockstep.config.Pipeline;
import dev.lockstep.model.KeyGroups;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptionsInternal;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.streaming.api.environment.LocalStreamEnvironment;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.jspecify.annotations.Nullable;

/** Flink for one job: the cluster that launched this program, or else an embedded one. */
public final class Engine {
    /** Snappy, the default, takes a tenth of a load's CPU. */
    public static final Map.Entry<String, String> STATE_COMPRESSION =
            Map.entry("state.backend.rocksdb.compression.per.level", "LZ4_COMPRESSION");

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

    /** The options of the cluster that launched this program, and of its command line. */
    public static Configuration clusterOptions() {
        return isEmbedded()
                ? new Configuration()
                : (Configuration)
                        StreamExecutionEnvironment.getExecutionEnvironment().getConfiguration();
    }

    /** The id for the next job. A highly available cluster has fixed it. */
    public static String jobId() {
        return clusterOptions()
                .getOptional(PipelineOptionsInternal.PIPELINE_FIXED_JOB_ID)
                .orElseGet(() -> new JobID().toHexString());
    }

    /** The savepoint that {@code flink run} or the Kubernetes operator has named. */
    public static @Nullable String savepointGiven() {
        return clusterOptions().get(StateRecoveryOptions.SAVEPOINT_PATH);
    }

    /** The Flink options that a pipeline file sets. */
    public static Map<String, String> options(Pipeline pipeline) {
        Map<String, String> options = new HashMap<>(pipeline.flink());
        if (pipeline.parallelism() != null) {
            options.put("parallelism.default", pipeline.parallelism().toString());
        }
        return options;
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
