package dev.lockstep.job;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.core.execution.JobClient;
import org.slf4j.LoggerFactory;

/** Is told how far a batch job is. */
public interface Watcher {
    Watcher NONE = (rows, fraction) -> {};

    /** Reports the rows read so far, and the part of all the work that is done, from 0 to 1. */
    void update(long rows, double fraction);

    /** Waits for the job's end, and shows its accumulators to the observer twice a second. */
    static JobExecutionResult await(JobClient job, Consumer<Map<String, Object>> observer)
            throws ExecutionException, InterruptedException {
        CompletableFuture<JobExecutionResult> result = job.getJobExecutionResult();
        while (true) {
            try {
                return result.get(500, MILLISECONDS);
            } catch (TimeoutException running) {
                observe(job, observer);
            }
        }
    }

    private static void observe(JobClient job, Consumer<Map<String, Object>> observer) throws InterruptedException {
        try {
            observer.accept(job.getAccumulators().get(2000, MILLISECONDS));
        } catch (ExecutionException | TimeoutException | IllegalStateException e) {
            // An embedded Flink shuts down as soon as its job ends. The job's result tells the outcome.
            LoggerFactory.getLogger(Watcher.class).debug("no progress report", e);
        }
    }
}
