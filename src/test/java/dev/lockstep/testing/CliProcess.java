package dev.lockstep.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Lockstep;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.FileUtils;

/** One command in a JVM of its own, so that it can be signalled and killed. Closing it kills it. */
public final class CliProcess implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 240;

    private final Process process;
    private final Path folder;

    private CliProcess(Process process, Path folder) {
        this.process = process;
        this.folder = folder;
    }

    public static CliProcess start(Object... arguments) throws IOException {
        return start(Map.of(), arguments);
    }

    public static CliProcess start(Map<String, String> environment, Object... arguments) throws IOException {
        return start(List.of(), environment, arguments);
    }

    /** @param jvmOptions override the usual ones */
    public static CliProcess start(List<String> jvmOptions, Map<String, String> environment, Object... arguments)
            throws IOException {
        Path folder = Files.createTempDirectory(Files.createDirectories(Path.of("target", "processes")), "cli-")
                .toAbsolutePath();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@bin/jvm.options",
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("tmp")),
                "-Dlockstep.launcher=true",
                "-Dlockstep.log=" + folder.resolve("log"),
                "-Dlog4j.configurationFile=bin/log4j2.properties",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(jvmOptions);
        command.add(Lockstep.class.getName());
        Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().putAll(environment);
        return new CliProcess(builder.start(), folder);
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public long pid() {
        return process.pid();
    }

    /** Standard error so far. */
    public String err() {
        return read("err");
    }

    /** The log file so far. */
    public String log() {
        return read("log");
    }

    /** Asks it to stop, as Ctrl-C does, and waits. */
    public Cli stop() throws InterruptedException {
        process.destroy();
        return await();
    }

    public Cli await() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS))
                .as("ended in time; see %s%n%s", folder, err())
                .isTrue();
        return new Cli(process.exitValue(), read("out"), err());
    }

    /** kill -9. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() throws IOException {
        kill();
        FileUtils.deleteDirectory(folder.resolve("tmp").toFile());
    }

    private String read(String name) {
        try {
            Path file = folder.resolve(name);
            return Files.exists(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
