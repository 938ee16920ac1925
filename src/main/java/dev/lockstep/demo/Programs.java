package dev.lockstep.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.StopException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Other programs, run to their end. */
final class Programs {
    static final String JAVA_HOME = System.getProperty("java.home");
    static final String JAVA = Path.of(JAVA_HOME, "bin", "java").toString();
    /** For a JVM that lives for minutes and shares its cores. */
    static final List<String> QUICK_JVM = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private Programs() {}

    static void run(String purpose, Path folder, List<String> command) throws IOException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new StopException("Cannot " + purpose + ":\n" + output);
        }
    }
}
