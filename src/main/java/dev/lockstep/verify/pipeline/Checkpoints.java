package dev.lockstep.verify.pipeline;

import dev.lockstep.config.Pipeline;
import dev.lockstep.job.ledger.Ledger;
import java.io.IOException;
import java.io.InterruptedIOException;

/** The running job's checkpoints. One that began after a moment has put all that the index held then into the table. */
public interface Checkpoints {
    /** For a caller that keeps every job away. */
    Checkpoints NONE = epochMillis -> false;

    /** Waits for a checkpoint that began after this time. False when no job is running. */
    boolean awaitAfter(long epochMillis) throws IOException;

    default boolean awaitNext() throws IOException {
        return awaitAfter(System.currentTimeMillis());
    }

    /** @param beforeWaiting runs when there is a job to wait for */
    static Checkpoints of(Pipeline pipeline, Runnable beforeWaiting) {
        Ledger ledger = new Ledger(pipeline.workDir());
        return epochMillis -> {
            if (!ledger.isJobRunning()) {
                return false;
            }
            beforeWaiting.run();
            try {
                return ledger.awaitCheckpointAfter(epochMillis);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
        };
    }
}
