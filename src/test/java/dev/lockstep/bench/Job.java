package dev.lockstep.bench;

import dev.lockstep.demo.ExamplePipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;

/** A program in a process of its own, measured from its launch to its exit. Only one runs at a time. */
final class Job implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofHours(2);
    private static final double TICKS_PER_SECOND = 100;

    private final Path output;
    private final Path log;
    private final double cpuBefore;
    private final long start;
    private final Process process;
    private final CompletableFuture<Long> end;
    private final Thread hook;

    record Usage(double wallSeconds, double cpuSeconds) {}

    private Job(ProcessBuilder builder, Path folder) throws IOException {
        output = folder.resolve("job.out");
        log = logIn(folder);
        Disk.settle();
        cpuBefore = childrenCpuSeconds();
        start = System.nanoTime();
        process = builder.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        end = process.onExit().thenApply(ended -> System.nanoTime());
        hook = new Thread(process::destroyForcibly);
        Runtime.getRuntime().addShutdownHook(hook);
    }

    static Job lockstep(Path folder, String heap, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(bin("lockstep")));
        Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command);
        String more = Objects.requireNonNullElse(System.getenv("LOCKSTEP_JAVA_OPTS"), "");
        builder.environment().put("LOCKSTEP_JAVA_OPTS", "-Xms" + heap + " -Xmx" + heap + " " + more);
        builder.environment().put("LOCKSTEP_LOG", logIn(folder).toString());
        return new Job(builder, folder);
    }

    /** Runs a script of Flink SQL in a JVM that is set up as bin/lockstep sets up its own. */
    static Job flinkSql(Path folder, String heap, String script) throws IOException {
        return new Job(
                new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@" + bin("jvm.options"),
                        "@" + bin("speed.options"),
                        "-XX:+UseTransparentHugePages",
                        "-Xms" + heap,
                        "-Xmx" + heap,
                        "-Djava.io.tmpdir=" + folder,
                        "-Dlockstep.log=" + logIn(folder),
                        "-Dlog4j.configurationFile=" + bin("log4j2.properties"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        SqlRunner.class.getName(),
                        Files.writeString(folder.resolve("job.sql"), script).toString()),
                folder);
    }

    /** Waits a little, and says whether the job is still running. */
    boolean outlasts(Duration wait) throws InterruptedException {
        if (System.nanoTime() - start > LIMIT.toNanos()) {
            throw new IllegalStateException("The job has not ended after " + LIMIT);
        }
        return !process.waitFor(wait.toMillis(), TimeUnit.MILLISECONDS);
    }

    Usage await(int expectedExit) throws IOException, InterruptedException {
        if (outlasts(LIMIT) || process.exitValue() != expectedExit) {
            throw failure();
        }
        return new Usage((end.join() - start) / 1e9, childrenCpuSeconds() - cpuBefore);
    }

    IllegalStateException failure() throws IOException {
        return new IllegalStateException(process + "\n" + tail(output) + "\nIts log:\n" + tail(log));
    }

    /** Asks the job to stop, as Ctrl-C would, and waits for that. */
    void stop() throws IOException, InterruptedException {
        process.destroy();
        if (outlasts(Duration.ofMinutes(5))) {
            throw failure();
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        Runtime.getRuntime().removeShutdownHook(hook);
    }

    private static String tail(Path file) throws IOException {
        return Files.exists(file) ? StringUtils.right(Files.readString(file), 6000) : "";
    }

    private static Path logIn(Path folder) {
        return folder.resolve("job.log");
    }

    private static String bin(String name) {
        return ExamplePipeline.home().resolve("bin").resolve(name).toString();
    }

    /** The user and system time of all child processes that have ended: fields 16 and 17 in proc(5). */
    private static double childrenCpuSeconds() throws IOException {
        String[] fromThird = StringUtils.substringAfterLast(Files.readString(Path.of("/proc/self/stat")), ") ")
                .split(" ");
        return (Long.parseLong(fromThird[13]) + Long.parseLong(fromThird[14])) / TICKS_PER_SECOND;
    }
}
