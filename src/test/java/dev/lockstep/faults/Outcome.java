package dev.lockstep.faults;

import com.google.common.collect.Sets;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * How one seed ended.
 *
 * @param fired the faults that were seen to take effect
 * @param rows in each of the three copies
 * @param failure null when all three equal the model
 */
record Outcome(
        Plan plan, Set<Fault> fired, int rows, @Nullable String failure) {
    /** A kill that came too late is a kill all the same, and the fault is aimed again. */
    private static final int TRIES = 4;

    /** Plays a seed in a folder of its own, which stays if it fails. */
    @SuppressWarnings("try") // The mount is only held.
    static Outcome of(Plan plan) throws IOException {
        Path folder = Files.createTempDirectory("lockstep-faults-" + plan.seed() + "-");
        Set<Fault> fired = EnumSet.noneOf(Fault.class);
        int rows;
        try (Closeable mount = plan.faults().contains(Fault.FULL_DISK)
                        ? FullDisk.mountIfAllowed(folder.resolve("work"))
                        : () -> {};
                Run run = new Run(plan, folder)) {
            play(run, fired);
            rows = Verdict.judge(run);
        } catch (Exception | AssertionError e) {
            LoggerFactory.getLogger(Outcome.class).error("{} failed", plan, e);
            return new Outcome(plan, fired, 0, ExceptionUtils.getMessage(e) + "\nIts files are in " + folder);
        }
        FileUtils.deleteDirectory(folder.toFile());
        return new Outcome(plan, fired, rows, null);
    }

    private static void play(Run run, Set<Fault> fired) throws Exception {
        run.churn();
        // Otherwise the first fault meets a job without any state.
        if (run.random.nextBoolean()) {
            run.sync();
        }
        for (Fault fault : run.plan.faults()) {
            for (int tries = 0; tries < TRIES && !fired.contains(fault); tries++) {
                if (fault.strike(run)) {
                    fired.add(fault);
                }
                run.settings.reset();
            }
        }
        run.churn();
        run.sync();
    }

    boolean passed() {
        return failure == null && fired.containsAll(plan.faults());
    }

    @Override
    public String toString() {
        Set<Fault> missed = Sets.difference(Set.copyOf(plan.faults()), fired);
        return plan
                + (failure != null
                        ? " FAILED: " + failure
                        : " ok, " + rows + " rows" + (missed.isEmpty() ? "" : ", missed " + missed));
    }
}
