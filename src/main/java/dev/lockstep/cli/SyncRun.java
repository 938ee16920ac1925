package dev.lockstep.cli;

import com.google.common.base.Stopwatch;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.job.Engine;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.ResumePoint;
import dev.lockstep.job.sync.JobMetrics;
import dev.lockstep.job.sync.SyncJob;
import dev.lockstep.lake.Lake;
import dev.lockstep.model.Metric;
import dev.lockstep.model.StopException;
import java.io.Closeable;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.JobStatus;
import org.jspecify.annotations.Nullable;

/** One run of the streaming job from start to stop, told on standard error. */
final class SyncRun {
    private static final long POLL_MILLIS = 100;
    private static final long SLOWEST_POLL_MILLIS = 500;
    private static final int SAVEPOINT_TRIES = 5;

    private final Pipeline pipeline;
    private final boolean untilCaughtUp;
    private final PrintWriter err;
    private final LiveLines lines;

    SyncRun(Pipeline pipeline, boolean untilCaughtUp, PrintWriter err) {
        this.pipeline = pipeline;
        this.untilCaughtUp = untilCaughtUp;
        this.err = err;
        this.lines = new LiveLines(pipeline, err);
    }

    /** Gives the job's last numbers, or nothing when it has been left running on a cluster. */
    @SuppressWarnings("try") // The claim is only held.
    Optional<JobMetrics> run(@Nullable String from, BooleanSupplier stopWanted) throws Exception {
        Ledger ledger = new Ledger(pipeline.workDir());
        String jobId = Engine.jobId();
        try (Closeable claim = ledger.claim(jobId)) {
            ResumePoint resume = ResumePoint.find(ledger, from != null ? from : Engine.savepointGiven());
            JobMetrics last;
            try (SyncJob job = SyncJob.start(pipeline, jobId, resume, new Mending(err))) {
                lines.say("Job " + jobId
                        + (resume.location() == null ? " starts empty" : " resumes from " + resume.location()));
                if (!job.run().embedded() && !untilCaughtUp) {
                    return Optional.empty();
                }
                watch(job, stopWanted);
                last = job.numbers();
                lines.sayNotices(last);
            }
            if (untilCaughtUp && !stopWanted.getAsBoolean()) {
                publish();
            }
            return Optional.of(last);
        }
    }

    private void watch(SyncJob job, BooleanSupplier stopWanted) throws Exception {
        JobStatus before = JobStatus.RUNNING;
        Stopwatch running = Stopwatch.createStarted();
        long eventsBefore = -1;
        int tries = 0;
        boolean stopped = false;
        while (!stopped) {
            JobStatus status = job.status();
            stopped = status.isGloballyTerminalState();
            if (status == JobStatus.RESTARTING && before != status) {
                lines.say("The job failed and restarts from its last checkpoint. The log says why.");
            }
            before = status;
            if (status == JobStatus.RUNNING) {
                JobMetrics numbers = job.numbers();
                lines.update(numbers);
                if (job.hasStarted(numbers)
                        && (stopWanted.getAsBoolean() || (untilCaughtUp && job.isCaughtUp(numbers)))) {
                    stopped = stop(job, ++tries, stopWanted.getAsBoolean());
                    continue;
                }
                long events = pipeline.tables().stream()
                        .mapToLong(table -> numbers.sum(table.name(), Metric.EVENTS))
                        .sum();
                if (untilCaughtUp && events == eventsBefore) {
                    job.hurry(numbers);
                }
                eventsBefore = events;
            }
            // Each look copies Flink's whole execution graph, so a long run is looked at less often.
            Thread.sleep(Math.min(
                    SLOWEST_POLL_MILLIS, POLL_MILLIS + running.elapsed().toMillis() / 50));
        }
    }

    private boolean stop(SyncJob job, int tries, boolean asked) throws Exception {
        if (asked && tries == 1) {
            lines.say("Stopping with a savepoint. Press Ctrl-C again to quit at once; no change is lost either way.");
        }
        CompletableFuture<String> request = job.requestStop();
        // The savepoint waits for the index, and the live lines say so.
        while (!request.isDone()) {
            lines.update(job.numbers());
            Thread.sleep(POLL_MILLIS);
        }
        Optional<String> savepoint = job.finishStop(request);
        if (savepoint.isPresent()) {
            lines.say("Stopped at savepoint " + savepoint.get());
        } else if (tries < SAVEPOINT_TRIES) {
            Thread.sleep(POLL_MILLIS << tries);
        } else {
            throw new StopException("no savepoint could be taken: "
                    + request.handle((location, failure) -> ExceptionUtils.getRootCauseMessage(failure))
                            .join() + "\nThe next run resumes from the last checkpoint.");
        }
        return savepoint.isPresent();
    }

    private void publish() throws Exception {
        for (Table table : pipeline.tables()) {
            Lake.compactAndPublish(pipeline, table);
        }
    }
}
