package dev.lockstep.job.sync;

import static java.util.Map.entry;

import com.google.common.primitives.Ints;
import dev.lockstep.config.Pipeline;
import dev.lockstep.job.Engine;
import dev.lockstep.job.ledger.OldState;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/** Flink's options for the streaming job. The cluster's override the defaults, and the pipeline file's override both. */
final class SyncOptions {
    private static final Map<String, String> DEFAULTS = Map.ofEntries(
            entry("state.backend.type", "rocksdb"),
            entry("execution.checkpointing.incremental", "true"),
            // Most keys that are looked up during a load are new.
            entry("state.backend.rocksdb.use-bloom-filter", "true"),
            Engine.STATE_COMPRESSION,
            entry("state.backend.rocksdb.timer-service.factory", "HEAP"),
            // A checkpoint waits for the index, which may be down for hours.
            entry("execution.checkpointing.timeout", "7 d"),
            entry("execution.checkpointing.tolerable-failed-checkpoints", "3"),
            entry("restart-strategy.type", "exponential-delay"),
            entry("restart-strategy.exponential-delay.max-backoff", "30 s"));

    /** Someone is watching an embedded job: it waits out an outage, whose failures come slowly, but not a crash loop. */
    private static final Map<String, String> EMBEDDED = Map.of(
            "pekko.ask.timeout",
            "7 d",
            "restart-strategy.exponential-delay.attempts-before-reset-backoff",
            "4",
            "restart-strategy.exponential-delay.reset-backoff-threshold",
            "50 s");

    private static final Map<String, String> REQUIRED = Map.of(
            "execution.runtime-mode", "STREAMING",
            // The sinks keep no state: they rely on a barrier that follows every record before it.
            "execution.checkpointing.mode", "EXACTLY_ONCE",
            "execution.checkpointing.unaligned.enabled", "false",
            "execution.checkpointing.max-concurrent-checkpoints", "1",
            "execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION",
            // Fitness has judged which tables the state has to hold.
            "execution.state-recovery.ignore-unclaimed-state", "true",
            "execution.state-recovery.claim-mode", "NO_CLAIM");

    private SyncOptions() {}

    static Map<String, String> of(Pipeline pipeline, String jobId, @Nullable String from) {
        Map<String, String> options = new HashMap<>(DEFAULTS);
        options.put("execution.buffer-timeout.interval", flushMillis(pipeline) + " ms");
        options.keySet().removeAll(Engine.clusterOptions().keySet());
        options.putAll(Engine.isEmbedded() ? EMBEDDED : Map.of());
        options.put("pipeline.name", pipeline.name());
        options.put(
                "execution.checkpointing.interval", pipeline.checkpointEvery().toMillis() + " ms");
        putFolder(options, CheckpointingOptions.CHECKPOINTS_DIRECTORY, OldState.checkpoints(pipeline.workDir()));
        putFolder(options, CheckpointingOptions.SAVEPOINT_DIRECTORY, OldState.savepoints(pipeline.workDir()));
        options.putAll(Engine.options(pipeline));
        options.putAll(REQUIRED);
        options.put("$internal.pipeline.job-id", jobId);
        if (from != null) {
            options.put("execution.state-recovery.path", from);
        }
        return options;
    }

    /** Each table's source has threads that wake at this interval, even when idle, so many tables flush less often. */
    private static int flushMillis(Pipeline pipeline) {
        return Ints.constrainToRange(5 * pipeline.tables().size(), 10, 100);
    }

    private static void putFolder(Map<String, String> options, ConfigOption<String> option, Path inWorkDir) {
        options.put(option.key(), Engine.clusterOptions().getOptional(option).orElse(inWorkDir.toString()));
    }
}
