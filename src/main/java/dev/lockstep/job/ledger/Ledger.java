package dev.lockstep.job.ledger;

import dev.lockstep.config.WorkDir;
import dev.lockstep.model.Folders;
import dev.lockstep.model.StopException;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;

/** What a work-dir knows of its jobs and tables. */
public record Ledger(WorkDir workDir) implements Serializable {
    public static final Duration PULSE_EVERY = Duration.ofSeconds(5);

    /** A job on another machine that has been silent for this long is taken for dead. */
    private static final Duration SILENCE = Duration.ofSeconds(30);

    /** Locations in the work-dir are stored relative to it, so that it can be moved or copied after a stop. */
    private static final String HERE = "./";

    private static final Duration POLL = Duration.ofMillis(100);

    public Optional<RunRecord> lastRun() throws IOException {
        String root = root();
        return runs().latest()
                .map(run -> run.withLocations(
                        location -> location.startsWith(HERE) ? root + location.substring(HERE.length()) : location));
    }

    public void record(RunRecord run) throws IOException {
        String root = root();
        runs().append(run.withLocations(
                location -> location.startsWith(root) ? HERE + location.substring(root.length()) : location));
    }

    public Optional<TableRecord> table(String name) throws IOException {
        return tables(name).latest();
    }

    public void record(String table, TableRecord record) throws IOException {
        tables(table).append(record);
    }

    /** Deletes a stored table, but for its record. */
    public void clearTable(String table) throws IOException {
        for (FileStatus entry : Folders.list(workDir.table(table))) {
            if (!entry.getPath().getName().equals(tables(table).folder().getName())) {
                entry.getPath().getFileSystem().delete(entry.getPath(), true);
            }
        }
    }

    /** The last run's last sign of life. */
    public Optional<Pulse> pulse() throws IOException {
        Optional<String> jobId = lastRun().map(RunRecord::jobId);
        return pulses().latest().filter(pulse -> jobId.equals(Optional.of(pulse.jobId())));
    }

    public void record(Pulse pulse) throws IOException {
        pulses().append(pulse);
    }

    /** Whether a sync job is running on this work-dir, here or on a cluster. */
    public boolean isJobRunning() throws IOException {
        Optional<RunRecord> run = lastRun().filter(last -> last.savepoint() == null);
        Optional<Pulse> pulse = pulse();
        if (run.isEmpty() || pulse.isEmpty()) {
            return false;
        }
        return holdsLockWhileAlive(run.get()) ? WorkDirLock.isHeld(workDir) : isFresh(pulse.get());
    }

    /**
     * Waits until the table holds every write that the running job made before this time.
     *
     * @return false when no job is running, or it ends first
     */
    public boolean awaitCheckpointAfter(long epochMillis) throws IOException, InterruptedException {
        while (pulse().filter(pulse -> pulse.checkpointBegan() > epochMillis).isEmpty()) {
            if (!isJobRunning()) {
                return false;
            }
            Thread.sleep(POLL.toMillis());
        }
        return true;
    }

    /**
     * Refuses a second writer. The result is to be closed when this process's job has ended.
     *
     * @param jobId of the job that is to start; a cluster that recovers a job gives it its old id
     */
    public Closeable claim(String jobId) throws IOException, InterruptedException {
        Closeable lock = WorkDirLock.isAvailableFor(workDir) ? lock() : () -> {};
        Optional<RunRecord> other = lastRun().filter(run -> !run.jobId().equals(jobId));
        boolean provenDead = other.isEmpty() || holdsLockWhileAlive(other.get());
        if (!provenDead && isJobRunning()) {
            lock.close();
            throw inUse(" (job " + other.get().jobId() + "; one that was killed counts as running for "
                    + SILENCE.toSeconds() + " s)");
        }
        return lock;
    }

    private boolean holdsLockWhileAlive(RunRecord run) throws IOException {
        return run.embedded() && WorkDirLock.isAvailableFor(workDir);
    }

    private String root() throws IOException {
        return Savepoints.folderOf(workDir.root().toString()) + "/";
    }

    private Closeable lock() throws IOException, InterruptedException {
        Optional<Closeable> lock = WorkDirLock.tryAcquire(workDir);
        if (lock.isEmpty()) {
            // Another command may have held it for a moment, just to look.
            Thread.sleep(POLL.toMillis());
            lock = WorkDirLock.tryAcquire(workDir);
        }
        return lock.orElseThrow(() -> inUse(""));
    }

    private StopException inUse(String detail) {
        return new StopException("another job is running on work-dir " + workDir.root() + detail + ". Stop it first");
    }

    private static boolean isFresh(Pulse pulse) {
        return !pulse.ended() && System.currentTimeMillis() - pulse.time() < SILENCE.toMillis();
    }

    private Journal<RunRecord> runs() {
        return new Journal<>(new Path(workDir.state(), "runs"), RunRecord.class);
    }

    private Journal<Pulse> pulses() {
        return new Journal<>(new Path(workDir.state(), "pulse"), Pulse.class);
    }

    private Journal<TableRecord> tables(String table) {
        return new Journal<>(new Path(workDir.table(table), "lockstep"), TableRecord.class);
    }
}
