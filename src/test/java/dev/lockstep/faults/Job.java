package dev.lockstep.faults;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.Pulse;
import dev.lockstep.job.ledger.RunRecord;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Http;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** {@code lockstep run} on a thread of this JVM. Closing it ends the job without a savepoint. */
final class Job implements AutoCloseable {
    private final Run run;
    private final Ledger ledger;
    private final CompletableFuture<Cli> result = new CompletableFuture<>();
    private final Thread thread;

    Job(Run run) {
        this.run = run;
        this.ledger = run.ledger();
        this.thread = new Thread(() -> result.complete(run.command("run")), "run of seed " + run.plan.seed());
        thread.start();
    }

    /** Waits for something that needs the job, and fails at once if that has stopped. */
    void await(String what, Callable<Boolean> condition) throws Exception {
        Wait.until(what, () -> {
            if (result.isDone()) {
                throw new AssertionError(
                        "the job stopped before " + what + ":\n" + result.join().err());
            }
            return condition.call();
        });
    }

    /** Changes the source, and waits until the index equals it. */
    void awaitChurn() throws Exception {
        run.churn();
        awaitInStep();
    }

    void awaitInStep() throws Exception {
        run.feed.release();
        Map<String, String> expected = run.history.expected();
        Settled settled = new Settled(ledger);
        await("the index to equal the source", () -> {
            Map<String, String> indexed = run.indexed();
            if (settled.on(indexed)) {
                Verdict.requireEqual("the running job's index", indexed, expected);
            }
            return indexed.equals(expected);
        });
    }

    /** After this no replay can mend what the running job got wrong. */
    void awaitCheckpoint() throws Exception {
        long now = System.currentTimeMillis();
        await(
                "a checkpoint",
                () -> ledger.pulse()
                        .filter(pulse -> pulse.checkpointBegan() > now)
                        .isPresent());
    }

    /** The job has to get over a fault by itself. */
    void awaitRecovery() throws Exception {
        awaitChurn();
        awaitCheckpoint();
    }

    /** The job has to stop, and to say all this. */
    void awaitStop(String... phrases) throws Exception {
        Wait.until("the job to stop", result::isDone);
        assertThat(result.join().expect(Exit.FAILED).err()).contains(phrases);
    }

    /** For a fault that may use up the job's restarts before it is over. */
    void awaitRecoveryOrStop(String phrase) throws Exception {
        try {
            awaitRecovery();
        } catch (AssertionError failure) {
            if (!result.isDone()) {
                throw failure;
            }
            awaitStop(phrase);
        }
    }

    void awaitRestartOrStop(long restoresBefore) throws Exception {
        Wait.until("a restart or a stop", () -> {
            try {
                return result.isDone() || restores() > restoresBefore;
            } catch (CompletionException flinkIsClosing) {
                return false;
            }
        });
    }

    long restores() throws IOException {
        return checkpoints().at("/counts/restored").asLong();
    }

    /** Flink's own view of the job's checkpoints. */
    JsonNode checkpoints() throws IOException {
        RunRecord last = ledger.lastRun().orElseThrow();
        return new Http(requireNonNull(last.restAddress())).get("/jobs/" + last.jobId() + "/checkpoints");
    }

    @Override
    public void close() {
        end();
    }

    void end() {
        thread.interrupt();
        result.join();
    }

    /** Tells an index that is wrong from one that is behind: it stays the same over many checkpoints. */
    private static final class Settled {
        private static final int CHECKPOINTS = 40;

        private final Ledger ledger;
        private Map<String, String> seen = Map.of();
        private long lastCheckpoint;
        private int checkpoints;

        Settled(Ledger ledger) {
            this.ledger = ledger;
        }

        boolean on(Map<String, String> indexed) throws IOException {
            long checkpoint = ledger.pulse().map(Pulse::checkpoint).orElse(0L);
            checkpoints = indexed.equals(seen) ? checkpoints + (checkpoint == lastCheckpoint ? 0 : 1) : 0;
            seen = indexed;
            lastCheckpoint = checkpoint;
            return checkpoints >= CHECKPOINTS;
        }
    }
}
