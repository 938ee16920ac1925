package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void namesTheJavaThatTheS3PluginNeeds() {
        StringWriter err = new StringWriter();
        int exit = new Failures()
                .handleExecutionException(
                        new IOException(new UnsupportedOperationException("getSubject is not supported")),
                        Lockstep.commandLine().setErr(new PrintWriter(err)),
                        null);

        assertThat(exit).isEqualTo(Exit.FAILED);
        assertThat(err.toString()).contains("s3://", "Java 21", "JAVA_HOME");
    }
}
