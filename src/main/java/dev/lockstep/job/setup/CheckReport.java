package dev.lockstep.job.setup;

import dev.lockstep.model.StopException;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Prints what a check finds, as it is found. */
final class CheckReport {
    private static final int LONGEST_SHOWN = 600;

    private final PrintWriter out;
    private int failures;

    interface Step {
        void run() throws IOException, InterruptedException;
    }

    CheckReport(PrintWriter out) {
        this.out = out;
    }

    /** A step that fails does not keep the others from running. */
    void attempt(String subject, Step step) throws InterruptedException {
        try {
            step.run();
        } catch (UsageException | StopException e) {
            failed(subject + ": " + e.getMessage());
        } catch (IOException e) {
            failed(subject + ": " + ExceptionUtils.getMessage(e));
        }
    }

    void heading(String text) {
        out.println(text);
    }

    void passed(String text) {
        print("ok", text);
    }

    void warning(String text) {
        print("warning", text);
    }

    void failed(String text) {
        failures++;
        print("FAILED", text);
    }

    void example(String label, String text) {
        print("", label + " " + StringUtils.abbreviate(text, LONGEST_SHOWN));
    }

    int failures() {
        return failures;
    }

    /** Names come from the input, and must not steer the terminal. */
    private void print(String mark, String text) {
        out.println(
                "  " + StringUtils.rightPad(mark, 9) + text.replace('\n', ' ').replaceAll("\\p{Cc}", "?"));
    }
}
