package dev.lockstep.cli;

import dev.lockstep.job.Watcher;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;

/**
 * Progress on standard error, with the rate and the time left: one line with a bar that is redrawn on a terminal, and
 * a plain line now and then anywhere else. Work that is soon done prints nothing.
 */
final class Progress implements Watcher, AutoCloseable {
    /** Java cannot tell whether standard error is a terminal, so the launcher says it. */
    static final boolean ON_TERMINAL = Boolean.getBoolean("lockstep.terminal");

    private static final Duration BETWEEN_BARS = Duration.ofMillis(400);
    private static final Duration BETWEEN_LINES = Duration.ofSeconds(10);
    private static final int BAR_WIDTH = 16;
    private static final String CLEAR_LINE = "\r\033[K";

    private final PrintWriter err;
    private final String task;
    private final boolean terminal;
    private final LongSupplier nanoTime;
    private final long start;
    private long shown;

    Progress(PrintWriter err, String task) {
        this(err, task, ON_TERMINAL, System::nanoTime);
    }

    Progress(PrintWriter err, String task, boolean terminal, LongSupplier nanoTime) {
        this.err = err;
        this.task = task;
        this.terminal = terminal;
        this.nanoTime = nanoTime;
        this.start = nanoTime.getAsLong();
        this.shown = start;
    }

    @Override
    public synchronized void update(long rows, double fraction) {
        long now = nanoTime.getAsLong();
        if (now - shown < (terminal ? BETWEEN_BARS : BETWEEN_LINES).toNanos()) {
            return;
        }
        shown = now;
        double done = Math.max(0, Math.min(1, fraction));
        String figures = figures(rows, done, (now - start) / 1e9);
        if (terminal) {
            int filled = (int) (done * BAR_WIDTH);
            err.print(CLEAR_LINE + task + " " + "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled) + " " + figures);
        } else {
            err.println(task + ": " + figures);
        }
        err.flush();
    }

    private static String figures(long rows, double done, double seconds) {
        String figures =
                String.format(Locale.ROOT, "%d%%, %,d rows, %,.0f/s", (int) (done * 100), rows, rows / seconds);
        if (done == 0) {
            return figures;
        }
        long left = Math.round(seconds * (1 - done) / done);
        return figures + String.format(Locale.ROOT, ", %d:%02d:%02d left", left / 3600, left / 60 % 60, left % 60);
    }

    @Override
    public synchronized void close() {
        if (terminal && shown != start) {
            err.print(CLEAR_LINE);
            err.flush();
        }
    }
}
