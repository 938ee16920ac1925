package dev.lockstep.job.status;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.deadletter.DeadLetters;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.ResumePoint;
import dev.lockstep.job.ledger.RunRecord;
import dev.lockstep.job.sync.JobMetrics;
import dev.lockstep.lake.Lake;
import dev.lockstep.model.Metric;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline's last job is doing, from the work-dir and, while it lives, from its Flink. Times are ISO 8601.
 *
 * @param state NEVER_RUN, STOPPED, or Flink's word for a job that it knows
 * @param problem why the metrics of a job that may be running are missing
 * @param resumesFrom what the next run would restore, when no job is running
 */
public record PipelineStatus(
        String state,
        @Nullable String jobId,
        @Nullable String restAddress,
        @Nullable String problem,
        @Nullable String checkpoint,
        @Nullable String checkpointTime,
        @Nullable String savepoint,
        @Nullable String resumesFrom,
        Map<String, TableStatus> tables) {
    private static final Set<Metric> COUNTS = EnumSet.range(Metric.EVENTS, Metric.DEAD_LETTERS);
    private static final Set<Metric> DELAYS = EnumSet.range(Metric.SOURCE_LAG, Metric.SNAPSHOT_AGE);

    /** The metrics count from the job's start or last failover. */
    public record TableStatus(@Nullable String published, long storedDeadLetters, Map<String, Long> metrics) {}

    /** {@code restAddress} replaces the address that the job has recorded, which may be its cluster's internal one. */
    public static PipelineStatus of(Pipeline pipeline, @Nullable String restAddress)
            throws IOException, InterruptedException {
        Ledger ledger = new Ledger(pipeline.workDir());
        RunRecord run = ledger.lastRun().orElse(null);
        if (run == null) {
            return new PipelineStatus("NEVER_RUN", null, null, null, null, null, null, null, tables(pipeline, null));
        }
        boolean running = ledger.isJobRunning();
        String address = restAddress == null ? run.restAddress() : restAddress;
        String problem = null;
        // A cluster's job gives no sign of life while it restarts. A dead embedded job's port may be anyone's.
        if (address != null && (running || !run.embedded())) {
            try {
                Optional<JobStatusReader.Live> live = new JobStatusReader(address, run.jobId()).read();
                if (live.isPresent()) {
                    return ofLive(pipeline, run, address, live.get());
                }
                problem = "the Flink at " + address + " does not know this job";
            } catch (IOException e) {
                problem = "cannot ask the Flink at " + address + ": "
                        + Objects.requireNonNullElse(e.getMessage(), "no connection");
            }
        }
        return new PipelineStatus(
                running ? "RUNNING" : "STOPPED",
                run.jobId(),
                running ? address : null,
                running ? Objects.requireNonNullElse(problem, "the job's REST address is unknown") : null,
                null,
                ledger.pulse()
                        .filter(pulse -> pulse.checkpoint() > 0)
                        .map(pulse -> text(Instant.ofEpochMilli(pulse.checkpointBegan())))
                        .orElse(null),
                run.savepoint(),
                running ? null : ResumePoint.find(ledger, null).location(),
                tables(pipeline, null));
    }

    private static PipelineStatus ofLive(Pipeline pipeline, RunRecord run, String address, JobStatusReader.Live live)
            throws IOException {
        return new PipelineStatus(
                live.state(),
                run.jobId(),
                address,
                null,
                live.checkpoint() == null ? null : live.checkpoint().location(),
                live.checkpoint() == null ? null : text(live.checkpoint().time()),
                live.savepoint() == null ? null : live.savepoint().location(),
                null,
                tables(pipeline, live.numbers()));
    }

    private static Map<String, TableStatus> tables(Pipeline pipeline, @Nullable JobMetrics numbers) throws IOException {
        Map<String, TableStatus> tables = new LinkedHashMap<>();
        for (Table table : pipeline.tables()) {
            Map<String, Long> metrics = new LinkedHashMap<>();
            if (numbers != null) {
                COUNTS.forEach(metric -> metrics.put(metric.label(), numbers.sum(table.name(), metric)));
                DELAYS.forEach(metric -> metrics.put(metric.label(), numbers.max(table.name(), metric)));
            }
            tables.put(
                    table.name(),
                    new TableStatus(
                            Lake.publishedAt(pipeline, table)
                                    .map(PipelineStatus::text)
                                    .orElse(null),
                            DeadLetters.count(pipeline.workDir().deadLetters(table.name())),
                            metrics));
        }
        return tables;
    }

    private static String text(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
