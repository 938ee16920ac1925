package dev.lockstep.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ServerProcessTest {
    private static final List<String> SERVER_WITH_CHILD = List.of("bash", "-c", "sleep 600 & echo ready; wait");

    /** The parent that a test kills. */
    public static void main(String[] arguments) throws Exception {
        ServerProcess server = new ServerProcess("test");
        server.launch(SERVER_WITH_CHILD, Map.of());
        server.awaitOutput("ready");
        System.out.println(server.folder());
        Thread.currentThread().join();
    }

    @Test
    void aServerItsChildrenAndItsFolderGoWhenTheParentIsKilled() throws IOException {
        Process parent = new ProcessBuilder(
                        Programs.JAVA,
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName())
                .start();
        Path folder = Path.of(parent.inputReader().readLine());
        List<ProcessHandle> processes = parent.descendants().toList();
        assertThat(folder).exists();

        parent.destroyForcibly();

        assertThat(processes).isNotEmpty();
        await().until(() ->
                processes.stream().allMatch(process -> process.info().command().isEmpty()));
        assertThat(folder).doesNotExist();
    }

    @Test
    void aStoppedServerKeepsItsFolderUntilItIsClosed() throws IOException {
        Path data;
        try (ServerProcess server = new ServerProcess("test")) {
            data = Files.writeString(server.folder().resolve("data"), "kept");
            server.launch(SERVER_WITH_CHILD, Map.of());
            server.awaitOutput("ready");
            server.stop();
            server.launch(List.of("cat", "data"), Map.of());
            server.awaitOutput("kept");
        }
        assertThat(data).doesNotExist();
    }

    @Test
    void aFailedStartShowsTheServersOutput() throws IOException {
        try (ServerProcess server = new ServerProcess("test")) {
            server.launch(List.of("echo", "port in use"), Map.of());

            assertThatThrownBy(() -> server.awaitOutput("ready"))
                    .hasMessageContainingAll("did not start", "port in use");
        }
    }
}
