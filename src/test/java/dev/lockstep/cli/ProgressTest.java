package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final StringWriter err = new StringWriter();
    private Duration now = Duration.ZERO;

    @Test
    void writesAPlainLineNowAndThenToAFile() {
        try (Progress progress = new Progress(new PrintWriter(err), "Comparing", false, () -> now.toNanos())) {
            for (int second = 1; second <= 25; second++) {
                now = Duration.ofSeconds(second);
                progress.update(second * 1500L, second / 100.0);
            }
        }

        assertThat(err.toString().lines())
                .containsExactly(
                        "Comparing: 10%, 15,000 rows, 1,500/s, 0:01:30 left",
                        "Comparing: 20%, 30,000 rows, 1,500/s, 0:01:20 left");
    }

    @Test
    void drawsABarOnATerminalAndClearsIt() {
        try (Progress progress = new Progress(new PrintWriter(err), "Comparing", true, () -> now.toNanos())) {
            now = Duration.ofSeconds(2);
            progress.update(10, 0.25);
        }

        assertThat(err).hasToString("\r\033[KComparing ████░░░░░░░░░░░░ 25%, 10 rows, 5/s, 0:00:06 left\r\033[K");
    }
}
