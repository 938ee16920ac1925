package dev.lockstep.demo;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One Elasticsearch node on loopback. */
public final class ElasticsearchServer implements AutoCloseable {
    public static final String VERSION_7 = "7.17.29";
    public static final String VERSION_8 = "8.19.21";

    private static final String NOBODY = "65534";
    private static final Map<String, String> SINGLE_NODE = Map.of(
            "discovery.type", "single-node",
            "network.host", "127.0.0.1",
            "node.name", "lockstep",
            "transport.port", "0",
            "cluster.routing.allocation.disk.threshold_enabled", "false",
            "cluster.max_shards_per_node", "10000",
            "xpack.security.enabled", "false");

    private final boolean root = "root".equals(System.getProperty("user.name"));
    // Root's own temporary folder may be closed to the user that the node runs as.
    private final ServerProcess process =
            new ServerProcess("elasticsearch", Path.of(root ? "/tmp" : System.getProperty("java.io.tmpdir")));
    private final int port = ServerProcess.freePort();
    private final Options options;

    /**
     * How a node is started.
     *
     * @param javaHome the Java that it runs on
     * @param settings entries of elasticsearch.yml
     * @param files more files of the config folder, such as users or certificates, by name
     */
    public record Options(
            String version,
            String javaHome,
            List<String> jvmOptions,
            Map<String, String> settings,
            Map<String, byte[]> files) {
        /** A small node that starts quickly. */
        public static Options of(String version) {
            return new Options(version, Programs.JAVA_HOME, Programs.QUICK_JVM, Map.of(), Map.of()).withHeap("768m");
        }

        public Options withJavaHome(String replacement) {
            return new Options(version, replacement, jvmOptions, settings, files);
        }

        public Options withHeap(String size) {
            List<String> all = new ArrayList<>(jvmOptions);
            all.addAll(List.of("-Xms" + size, "-Xmx" + size));
            return new Options(version, javaHome, all, settings, files);
        }

        public Options withSettings(Map<String, String> replacement) {
            return new Options(version, javaHome, jvmOptions, replacement, files);
        }

        public Options withFiles(Map<String, byte[]> replacement) {
            return new Options(version, javaHome, jvmOptions, settings, replacement);
        }
    }

    private ElasticsearchServer(Options options) throws IOException {
        this.options = options;
    }

    public static ElasticsearchServer start(String version) throws IOException {
        return start(Options.of(version));
    }

    public static ElasticsearchServer start(Options options) throws IOException {
        ElasticsearchServer server = new ElasticsearchServer(options);
        server.install();
        server.resume();
        return server;
    }

    public String url() {
        boolean tls = Boolean.parseBoolean(options.settings().get("xpack.security.http.ssl.enabled"));
        return (tls ? "https" : "http") + "://127.0.0.1:" + port;
    }

    public void stop() throws IOException {
        process.stop();
    }

    /** Starts the stopped node on the same port and data. */
    public void resume() throws IOException {
        List<String> command = new ArrayList<>();
        if (root) {
            // Elasticsearch refuses to run as root.
            command.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        Path home = process.folder();
        command.add(home.resolve("bin/elasticsearch").toString());
        process.launch(
                command,
                Map.of(
                        "ES_JAVA_HOME", options.javaHome(),
                        "ES_JAVA_OPTS", "",
                        "CLI_JAVA_OPTS", String.join(" ", Programs.QUICK_JVM),
                        "ES_PATH_CONF", home.resolve("config").toString(),
                        "ES_TMPDIR", home.resolve("tmp").toString()));
        process.awaitOutput("] started", "indices into cluster_state");
    }

    @Override
    public void close() throws IOException {
        process.close();
    }

    private void install() throws IOException {
        Path home = process.folder();
        MavenArtifacts.unpack(
                "org.elasticsearch.distribution.integ-test-zip:elasticsearch:" + options.version() + ":zip", home);
        Files.createDirectory(home.resolve("tmp"));
        Path config = home.resolve("config");
        Map<String, String> settings = new HashMap<>(SINGLE_NODE);
        settings.put("http.port", String.valueOf(port));
        settings.putAll(options.settings());
        // JSON is YAML.
        new ObjectMapper().writeValue(config.resolve("elasticsearch.yml").toFile(), settings);
        List<String> jvmOptions = new ArrayList<>(options.jvmOptions());
        jvmOptions.addAll(List.of("-Djava.io.tmpdir=${ES_TMPDIR}", "-XX:-AlwaysPreTouch"));
        Files.write(config.resolve("jvm.options"), jvmOptions);
        for (Map.Entry<String, byte[]> file : options.files().entrySet()) {
            Files.write(config.resolve(file.getKey()), file.getValue());
        }
        if (root) {
            Programs.run(
                    "hand Elasticsearch to an unprivileged user",
                    home,
                    List.of("chown", "-R", NOBODY + ":" + NOBODY, home.toString()));
        }
    }
}
