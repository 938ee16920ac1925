package dev.lockstep.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;

/** Event files that do not arrive whole and in order. */
final class FileFaults {
    private FileFaults() {}

    /** A writer stops at any byte, for longer than the job waits. Sometimes the job restarts meanwhile. */
    static boolean halfWritten(Run run) throws Exception {
        FileFeed files = files(run);
        try (Job job = run.start()) {
            String line = files.text(run.history.set(run.history.newKeys(1), "1"));
            int cut = run.random.nextInt(1, line.length() - 1);
            Path file = files.last();
            append(file, files.text(run.history.burst()) + line.substring(0, cut));
            run.churn();
            Thread.sleep(1500);
            job.awaitCheckpoint();
            boolean restarts = run.random.nextBoolean();
            if (restarts) {
                job.end();
                run.sync();
            }
            append(file, line.substring(cut));
            if (!restarts) {
                job.awaitRecovery();
            }
            return true;
        }
    }

    /** A file grows after a later one was read, under the job and while that is down. */
    static boolean growing(Run run) throws Exception {
        FileFeed files = files(run);
        Path file;
        try (Job job = run.start()) {
            file = files.last();
            job.awaitChurn();
            append(file, files.text(run.history.burst()));
            job.awaitRecovery();
        }
        append(file, files.text(run.history.burst()));
        return true;
    }

    static boolean outOfOrder(Run run) throws Exception {
        try (Job job = run.start()) {
            List<Step> older = run.history.burst();
            run.churn();
            job.awaitCheckpoint();
            run.feed.deliverAhead(older);
            job.awaitRecovery();
            return true;
        }
    }

    private static void append(Path file, String text) throws IOException {
        Files.writeString(file, text, StandardOpenOption.APPEND);
    }

    private static FileFeed files(Run run) {
        return (FileFeed) run.feed;
    }
}
