package dev.lockstep.testing;

import dev.lockstep.demo.MavenArtifacts;
import dev.lockstep.demo.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One OpenSearch node on loopback, which starts at first use and ends with the JVM. */
public final class OpenSearchServer {
    private static final String AS_NOBODY =
            "chown -R 65534:65534 . && exec setpriv --reuid=65534 --regid=65534 --clear-groups ";

    private static String url;

    private OpenSearchServer() {}

    public static synchronized String url() throws IOException {
        if (url == null) {
            url = start();
        }
        return url;
    }

    private static String start() throws IOException {
        ServerProcess process = new ServerProcess("opensearch");
        Path home = process.folder();
        int port = ServerProcess.freePort();
        MavenArtifacts.unpack("org.opensearch.distribution.integ-test-zip:opensearch:2.19.6:zip", home);
        Files.write(
                home.resolve("config/opensearch.yml"),
                List.of(
                        "discovery.type: single-node",
                        "network.host: 127.0.0.1",
                        "http.port: " + port,
                        "transport.port: 0",
                        "cluster.routing.allocation.disk.threshold_enabled: false"));
        Files.write(
                home.resolve("config/jvm.options"),
                List.of("-Xms512m", "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-AlwaysPreTouch"));
        // It refuses to run as root.
        boolean root = (int) Files.getAttribute(home, "unix:uid") == 0;
        process.launch(
                List.of("bash", "-c", (root ? AS_NOBODY : "exec ") + "bin/opensearch"),
                Map.of(
                        "OPENSEARCH_JAVA_HOME", Java17.home(),
                        "OPENSEARCH_TMPDIR",
                                Files.createDirectory(home.resolve("tmp")).toString()));
        process.awaitOutput("] started", "indices into cluster_state");
        return "http://127.0.0.1:" + port;
    }
}
