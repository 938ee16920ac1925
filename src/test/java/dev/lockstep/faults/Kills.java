package dev.lockstep.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.RunRecord;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.CliProcess;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;

/** kill -9 of {@code run}. The files that are left afterwards tell whether it landed where it was aimed. */
final class Kills {
    private static final int KILLED = 128 + 9;

    private Kills() {}

    /** Anywhere from the job's submission to its first seconds of work, while the source goes on. */
    static boolean atRandom(Run run) throws Exception {
        run.settings.compactOften();
        run.churn();
        Ledger ledger = run.ledger();
        Optional<RunRecord> before = ledger.lastRun();
        long bulks = run.gate.bulks();
        boolean early = run.random.nextInt(3) == 0;
        try (CliProcess job = run.spawn("run")) {
            await(job, () -> early ? !ledger.lastRun().equals(before) : run.gate.bulks() > bulks);
            for (int bursts = run.random.nextInt(1, 6); bursts > 0; bursts--) {
                run.churn();
                Thread.sleep(run.random.nextInt(600));
            }
            return killWhen(run, job, () -> true);
        }
    }

    /** While the data files are written, or just after their commit. */
    static boolean inCheckpoint(Run run) throws Exception {
        run.churn();
        Disk disk = run.disk;
        long commit = disk.lastCommit();
        long written = disk.lastDataFile();
        boolean afterCommit = run.random.nextBoolean();
        try (CliProcess job = run.spawn("run")) {
            return killWhen(run, job, () -> afterCommit ? disk.lastCommit() > commit : disk.lastDataFile() > written)
                    && disk.lastDataFile() > disk.lastCheckpoint();
        }
    }

    /** After the first bucket's merge is committed, and before a publish begins. */
    static boolean inCompaction(Run run) throws Exception {
        long commit = run.disk.lastCommit();
        String version = run.disk.newestVersion();
        try (CliProcess job = compacting(run)) {
            return killWhen(run, job, () -> run.disk.compactedAfter(commit))
                    && run.disk.newestVersion().compareTo(version) <= 0;
        }
    }

    /** After a version is begun, and before it is the current one. */
    static boolean inPublish(Run run) throws Exception {
        String version = run.disk.newestVersion();
        try (CliProcess job = compacting(run)) {
            return killWhen(run, job, () -> run.disk.newestVersion().compareTo(version) > 0)
                    && !run.disk.newestVersion().equals(run.disk.publishedVersion());
        }
    }

    /** Gives whether the process was still there to be killed. The plain snapshot has to be whole even now. */
    static boolean killWhen(Run run, CliProcess process, Callable<Boolean> trigger) throws Exception {
        await(process, trigger);
        process.kill();
        Cli end = process.await();
        assertThat(end.exit()).as("exit code after:%n%s", end.err()).isIn(KILLED, Exit.DONE, Exit.DEAD_LETTERS);
        if (!run.disk.publishedVersion().isEmpty()) {
            Verdict.requireRowsOfHistory(run, "the plain snapshot after a kill", run.project.snapshot(Run.TABLE, "v"));
        }
        return end.exit() == KILLED;
    }

    static void await(CliProcess process, Callable<Boolean> trigger) throws Exception {
        Wait.closely("the moment to kill", () -> trigger.call() || !process.isAlive());
    }

    /** Either the running job compacts, or the command does once the job has stopped. */
    private static CliProcess compacting(Run run) throws IOException, InterruptedException {
        run.churn();
        if (run.random.nextBoolean()) {
            return run.spawn("run", "--until-caught-up");
        }
        run.settings.compactOften();
        return run.spawn("run");
    }
}
