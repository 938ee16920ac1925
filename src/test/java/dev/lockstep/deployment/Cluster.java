package dev.lockstep.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.lockstep.demo.ServerProcess;
import dev.lockstep.testing.Java17;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;

/** A standalone Flink with the project's flink-conf, each part in its own process. */
final class Cluster implements AutoCloseable {
    static final String REST = "http://127.0.0.1:8081";
    static final Path JOB_JAR = Path.of("target/lockstep-job.jar").toAbsolutePath();

    private static final Map<String, String> SMALL = Map.of(
            "jobmanager.memory.process.size", "1200m",
            "taskmanager.memory.process.size", "2g",
            "metrics.reporter.prometheus.factory.class",
                    "org.apache.flink.metrics.prometheus.PrometheusReporterFactory",
            "metrics.reporter.prometheus.port", "9249-9252");

    private final Map<String, String> environment;
    private final Path logs;
    private final List<ServerProcess> processes = new ArrayList<>();

    Cluster(Path folder, Map<String, String> options, Map<String, String> variables) throws IOException {
        Path conf = Files.createDirectories(folder.resolve("conf"));
        logs = Files.createDirectories(folder.resolve("log"));
        YAMLMapper yaml = new YAMLMapper();
        ObjectNode config =
                (ObjectNode) yaml.readTree(Path.of("flink-conf/config.yaml").toFile());
        SMALL.forEach(config::put);
        options.forEach(config::put);
        config.put("io.tmp.dirs", Files.createDirectories(folder.resolve("tmp")).toString());
        yaml.writeValue(conf.resolve("config.yaml").toFile(), config);
        for (String name : List.of("log4j-console.properties", "log4j-cli.properties")) {
            Files.copy(Path.of("flink-conf/log4j.properties"), conf.resolve(name));
        }
        environment = new HashMap<>(variables);
        environment.putAll(Map.of(
                "JAVA_HOME",
                Java17.home(),
                "FLINK_CONF_DIR",
                conf.toString(),
                "FLINK_LOG_DIR",
                logs.toString(),
                "JVM_ARGS",
                "-XX:TieredStopAtLevel=1"));
    }

    Path logs() {
        return logs;
    }

    String log() throws IOException {
        try (Stream<Path> files = Files.list(logs)) {
            return files.map(file -> Assertions.contentOf(file.toFile(), UTF_8)).collect(Collectors.joining());
        }
    }

    ServerProcess start(String script, Object... arguments) throws IOException {
        ServerProcess process = new ServerProcess("flink");
        processes.add(process);
        process.launch(Tools.command(Tools.path("flink/bin/" + script), "start-foreground", arguments), environment);
        return process;
    }

    void awaitTaskManagers(int count) {
        Tools.soon(count + " task managers")
                .until(() -> Tools.json(REST + "/overview").path("taskmanagers").asInt() == count);
    }

    Tools.Result flink(String words, Object... more) throws IOException {
        Tools.Result result = Tools.run(environment, Tools.command(Tools.path("flink/bin/flink"), words, more));
        Files.writeString(logs.resolve("client-" + UUID.randomUUID() + ".out"), result.output());
        return result;
    }

    /** Waits for the one running job to complete a checkpoint after its last restore, and gives its id. */
    String awaitCheckpoint(int restores) {
        return Tools.soon("a checkpoint")
                .until(() -> jobWithCheckpoint(restores), Optional::isPresent)
                .orElseThrow();
    }

    private static Optional<String> jobWithCheckpoint(int restores) throws IOException, InterruptedException {
        for (JsonNode job : Tools.json(REST + "/jobs").path("jobs")) {
            JsonNode checkpoints = Tools.json(REST + "/jobs/" + job.path("id").asText() + "/checkpoints");
            if (job.path("status").asText().equals("RUNNING")
                    && checkpoints.at("/counts/restored").asInt() >= restores
                    && checkpoints.at("/latest/completed/trigger_timestamp").asLong()
                            > checkpoints
                                    .at("/latest/restored/restore_timestamp")
                                    .asLong()) {
                return Optional.of(job.path("id").asText());
            }
        }
        return Optional.empty();
    }

    /** What the pages of the web UI show about the cluster and a job. */
    String pages(String job) throws IOException, InterruptedException {
        List<String> paths =
                new ArrayList<>(List.of("/config", "/jobmanager/config", "/jobmanager/environment", "/jobs/overview"));
        for (String page :
                "config plan exceptions accumulators checkpoints checkpoints/config jobmanager/config jobmanager/environment"
                        .split(" ")) {
            paths.add("/jobs/" + job + "/" + page);
        }
        for (JsonNode vertex : Tools.json(REST + "/jobs/" + job).path("vertices")) {
            paths.add("/jobs/" + job + "/vertices/" + vertex.path("id").asText() + "/accumulators");
            paths.add("/jobs/" + job + "/vertices/" + vertex.path("id").asText() + "/metrics");
        }
        StringBuilder pages = new StringBuilder(Tools.get(REST + "/jobs/" + job));
        for (String path : paths) {
            pages.append(Tools.get(REST + path));
        }
        return pages.toString();
    }

    @Override
    public void close() throws IOException {
        for (ServerProcess process : processes) {
            process.close();
        }
    }
}
