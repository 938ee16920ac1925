package dev.lockstep.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Lockstep;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** What one command did. It runs in the test's JVM, which spares each test Flink's class loading. */
public record Cli(int exit, String out, String err) {
    public static Cli run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Lockstep.execute(
                new PrintWriter(out),
                new PrintWriter(err),
                Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Cli(exit, out.toString(), err.toString());
    }

    public Cli expect(int expected) {
        assertThat(exit).as("exit code after:%n%s%n%s", out, err).isEqualTo(expected);
        return this;
    }
}
