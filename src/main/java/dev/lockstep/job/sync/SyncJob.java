package dev.lockstep.job.sync;

import dev.lockstep.config.Changes;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.job.Engine;
import dev.lockstep.job.IndexMender;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.Pulse;
import dev.lockstep.job.ledger.ResumePoint;
import dev.lockstep.job.ledger.RunRecord;
import dev.lockstep.job.ledger.Savepoints;
import dev.lockstep.model.KeyGroups;
import dev.lockstep.model.Metric;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.scheduler.stopwithsavepoint.StopWithSavepointStoppingException;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A submitted streaming job, as the command that started it sees it. */
public final class SyncJob implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SyncJob.class);

    private final Pipeline pipeline;
    private final RunRecord run;
    private final JobClient client;
    private final @Nullable EmbeddedFlink embedded;
    private JobMetrics latest = new JobMetrics(Map.of());
    private CompletableFuture<?> checkpoint = CompletableFuture.completedFuture(null);

    private SyncJob(Pipeline pipeline, RunRecord run, JobClient client, @Nullable EmbeddedFlink embedded) {
        this.pipeline = pipeline;
        this.run = run;
        this.client = client;
        this.embedded = embedded;
    }

    /** Prepares the sinks and submits the job. The caller holds the work-dir's {@link Ledger#claim}. */
    public static SyncJob start(Pipeline pipeline, String jobId, ResumePoint resume, IndexMender mender)
            throws Exception {
        List<TableStart> tables = new Preparation(pipeline, mender).prepare(resume);
        StreamExecutionEnvironment environment = Engine.environment(SyncOptions.of(pipeline, jobId, resume.location()));
        new SyncGraph(environment, pipeline, jobId).build(tables);
        EmbeddedFlink embedded = Engine.isEmbedded() ? new EmbeddedFlink(environment) : null;
        try {
            ReadableConfig options = environment.getConfiguration();
            RunRecord run = new RunRecord(
                    jobId,
                    embedded != null,
                    embedded != null ? embedded.address().toString() : clusterAddress(options),
                    options.get(CheckpointingOptions.CHECKPOINTS_DIRECTORY),
                    options.get(CheckpointingOptions.SAVEPOINT_DIRECTORY),
                    resume.location(),
                    tables.stream()
                            .filter(TableStart::isNew)
                            .map(start -> start.table().name())
                            .collect(Collectors.toSet()),
                    null,
                    Set.of());
            Ledger ledger = new Ledger(pipeline.workDir());
            ledger.record(run);
            if (ledger.pulse().isEmpty()) {
                ledger.record(new Pulse(jobId, System.currentTimeMillis(), 0, 0, false));
            }
            JobClient client = embedded != null
                    ? embedded.submit(environment, JobID.fromHexString(jobId))
                    : environment.executeAsync();
            return new SyncJob(pipeline, run, client, embedded);
        } catch (Exception e) {
            if (embedded != null) {
                embedded.close();
            }
            throw e;
        }
    }

    public RunRecord run() {
        return run;
    }

    /** Throws the job's failure, if it has failed. */
    public JobStatus status() throws ExecutionException, InterruptedException {
        JobStatus status = client.getJobStatus().get();
        if (status.isGloballyTerminalState()) {
            try {
                client.getJobExecutionResult().get();
            } catch (ExecutionException e) {
                WriteProbe.explain(e, pipeline.workDir());
                throw e;
            }
        }
        return status;
    }

    public JobMetrics numbers() throws InterruptedException {
        try {
            latest = new JobMetrics(client.getAccumulators().get());
        } catch (ExecutionException e) {
            // A failed job gives none. Its status tells why.
            LOG.debug("No numbers from the job", e);
        }
        return latest;
    }

    /** Whether the tasks have opened. Flink calls a job running before that, but takes no savepoint of it. */
    public boolean hasStarted(JobMetrics numbers) {
        return pipeline.tables().stream().allMatch(table -> numbers.has(table.name(), Metric.EVENTS));
    }

    public boolean isCaughtUp(JobMetrics numbers) {
        return pipeline.tables().stream().allMatch(table -> isCaughtUp(numbers, table));
    }

    /** Scans wait for a checkpoint between their rounds, and the regular one may be far off. */
    public void hurry(JobMetrics numbers) {
        boolean scanWaits = pipeline.tables().stream()
                .anyMatch(table -> !(table.changes() instanceof Changes.OfEvents) && !isCaughtUp(numbers, table));
        if (scanWaits && embedded != null && checkpoint.isDone()) {
            checkpoint = embedded.checkpoint(client.getJobID());
        }
    }

    /** Without drain: a drained job's operators would be restored as finished. */
    public CompletableFuture<String> requestStop() {
        return client.stopWithSavepoint(false, run.savepoints(), SavepointFormatType.NATIVE);
    }

    /** Records the stop and gives its savepoint; empty when none could be taken, as during a restart. */
    public Optional<String> finishStop(CompletableFuture<String> request)
            throws IOException, InterruptedException, ExecutionException {
        String location;
        try {
            location = request.get();
            client.getJobExecutionResult().get();
        } catch (ExecutionException e) {
            LOG.warn("The stop with a savepoint failed", e);
            // Flink fails a job whose source hands a split to a task that is just ending. The savepoint is whole by
            // then, and the sinks commit nothing after it.
            boolean saved = ExceptionUtils.findThrowableSerializedAware(
                            e, StopWithSavepointStoppingException.class, SyncJob.class.getClassLoader())
                    .isPresent();
            location = saved
                    ? ResumePoint.find(new Ledger(pipeline.workDir()), null).location()
                    : null;
        }
        if (location == null) {
            return Optional.empty();
        }
        String savepoint = Savepoints.folderOf(location);
        new Ledger(pipeline.workDir())
                .record(run.endedAt(
                        savepoint, pipeline.tables().stream().map(Table::name).collect(Collectors.toSet())));
        return Optional.of(savepoint);
    }

    /** Ends an embedded Flink, and with it the job. A cluster's job goes on. */
    @Override
    public void close() {
        if (embedded != null) {
            embedded.close();
        }
    }

    private static boolean isCaughtUp(JobMetrics numbers, Table table) {
        return numbers.sum(table.name(), Metric.CAUGHT_UP) == KeyGroups.COUNT;
    }

    private static @Nullable String clusterAddress(ReadableConfig options) {
        return options.getOptional(RestOptions.ADDRESS)
                .map(host -> "http://" + host + ":" + options.get(RestOptions.PORT))
                .orElse(null);
    }
}
