package dev.lockstep.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.lockstep.model.StopException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.util.FileUtils;
import org.apache.flink.util.ShutdownHookUtil;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A server in its own process, with a temporary folder. Neither outlives this JVM, however that ends. */
public final class ServerProcess implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(4);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(20);
    private static final AtomicInteger NEXT_PORT =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(12_000, 30_000));
    private static final int EXCERPT = 3000;
    private static final Duration POLL = Duration.ofMillis(50);

    private final String name;
    private final Path folder;
    private final Path log;
    private final Thread hook;
    private @Nullable Process supervisor;

    public ServerProcess(String name) throws IOException {
        this(name, Path.of(System.getProperty("java.io.tmpdir")));
    }

    ServerProcess(String name, Path parent) throws IOException {
        this.name = name;
        folder = Files.createTempDirectory(parent.toAbsolutePath(), "lockstep-" + name + "-");
        log = folder.resolve("output.log");
        hook = ShutdownHookUtil.addShutdownHook(this, name, LoggerFactory.getLogger(ServerProcess.class));
    }

    /** A port below those that the system hands out, which another program could get before the server binds it. */
    public static int freePort() throws IOException {
        while (true) {
            try (ServerSocket socket =
                    new ServerSocket(NEXT_PORT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (BindException taken) {
                LoggerFactory.getLogger(ServerProcess.class).debug("Trying the next port", taken);
            }
        }
    }

    public Path folder() {
        return folder;
    }

    /** Starts the command in the folder and returns at once. */
    public synchronized void launch(List<String> command, Map<String, String> environment) throws IOException {
        if (isRunning()) {
            throw new IllegalStateException(name + " is already running");
        }
        String script = Resources.toString(Resources.getResource(ServerProcess.class, "supervise.sh"), UTF_8);
        List<String> supervised = new ArrayList<>(List.of("bash", "-c", script, name, folder.toString()));
        supervised.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(supervised)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        supervisor = builder.start();
    }

    /** Waits until the server has printed every one of these phrases. */
    public void awaitOutput(String... phrases) {
        if (!await(() -> printed(phrases) || !isRunning(), START_LIMIT) || !printed(phrases)) {
            // A long account of the shutdown may follow the cause.
            String output = output();
            int error = output.indexOf("ERROR");
            String excerpt = error < 0 ? StringUtils.right(output, EXCERPT) : StringUtils.mid(output, error, EXCERPT);
            throw new StopException(name + " did not start. From its output:\n" + excerpt);
        }
    }

    /** Shuts the server down in good order and keeps its folder. */
    public synchronized void stop() throws IOException {
        signal("TERM");
        signal("KILL");
    }

    @Override
    public synchronized void close() throws IOException {
        signal("KILL");
        FileUtils.deleteDirectory(folder.toFile());
        ShutdownHookUtil.removeShutdownHook(hook, name, LoggerFactory.getLogger(ServerProcess.class));
    }

    private void signal(String signal) throws IOException {
        Process running = supervisor;
        if (running == null || !running.isAlive()) {
            return;
        }
        List<ProcessHandle> processes = processes();
        running.getOutputStream().write((signal + "\n").getBytes(UTF_8));
        running.getOutputStream().flush();
        // A process that has ended but is not yet reaped still counts as alive. It has no command, though.
        await(
                () -> !running.isAlive()
                        && processes.stream()
                                .allMatch(process -> process.info().command().isEmpty()),
                STOP_LIMIT);
    }

    private List<ProcessHandle> processes() {
        return supervisor == null ? List.of() : supervisor.descendants().toList();
    }

    private synchronized boolean isRunning() {
        return supervisor != null && supervisor.isAlive();
    }

    private boolean printed(String... phrases) {
        return List.of(phrases).stream().allMatch(output()::contains);
    }

    private String output() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static boolean await(BooleanSupplier condition, Duration limit) {
        Instant deadline = Instant.now().plus(limit);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                return false;
            }
            Uninterruptibles.sleepUninterruptibly(POLL);
        }
        return true;
    }
}
