package dev.lockstep.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.demo.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The installed Postgres, as {@code pg_config} finds it, set up for logical decoding. */
public final class PostgresServer implements AutoCloseable {
    public static final String USER = "test";

    private final ServerProcess process = new ServerProcess("postgres");
    private final int port = ServerProcess.freePort();
    private final Path programs = Path.of(run(List.of("pg_config", "--bindir")).strip());

    public PostgresServer() throws IOException, InterruptedException {
        Path home = Files.createDirectory(process.folder().resolve("home"));
        Files.setPosixFilePermissions(process.folder(), PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
        String data = home.resolve("data").toString();
        run(unprivileged("initdb", "-D", data, "-U", USER, "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"));
        process.launch(
                unprivileged(
                        "postgres",
                        "-D",
                        data,
                        "-h",
                        "127.0.0.1",
                        "-p",
                        "" + port,
                        "-k",
                        "",
                        "-F",
                        "-c",
                        "wal_level=logical",
                        "-c",
                        "deadlock_timeout=20ms"),
                Map.of());
        process.awaitOutput("ready to accept connections");
    }

    public int port() {
        return port;
    }

    /** Runs a client such as {@code psql} or {@code pgbench}, and gives its output. */
    public String client(String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(programs.resolve(program).toString(), "-h", "127.0.0.1", "-p", "" + port, "-U", USER));
        command.addAll(List.of(arguments));
        command.add("postgres");
        return run(command);
    }

    public String sql(String statements) throws IOException, InterruptedException {
        return client("psql", "-qAtX", "-v", "ON_ERROR_STOP=1", "-c", statements);
    }

    @Override
    public void close() throws IOException {
        process.close();
    }

    /** Postgres refuses to run as root. */
    private List<String> unprivileged(String program, String... arguments) {
        List<String> command = new ArrayList<>();
        if (System.getProperty("user.name").equals("root")) {
            command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        return command;
    }

    private static String run(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .directory(Path.of("/").toFile());
        builder.environment().put("PGCLIENTENCODING", "UTF8");
        Process program = builder.start();
        String output = new String(program.getInputStream().readAllBytes(), UTF_8);
        assertThat(program.waitFor()).as("%s: %s", command, output).isZero();
        return output;
    }
}
