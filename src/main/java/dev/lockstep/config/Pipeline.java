package dev.lockstep.config;

import java.io.Serializable;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A checked pipeline file. Locations are absolute. A server is present whenever a table needs it.
 *
 * @param timeZone decides on which day a change falls
 * @param parallelism null leaves it to Flink
 * @param flink Flink options, which override Lockstep's
 */
public record Pipeline(
        String name,
        WorkDir workDir,
        ZoneId timeZone,
        @Nullable Integer parallelism,
        Duration checkpointEvery,
        Map<String, String> flink,
        @Nullable KafkaSettings kafka,
        @Nullable ElasticsearchSettings elasticsearch,
        @Nullable KuduSettings kudu,
        List<Table> tables)
        implements Serializable {}
