package dev.lockstep.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.lockstep.cli.Lockstep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The commands as the Kubernetes manifests start them. */
@Timeout(1800)
class ApplicationCheck {
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    @Test
    void bootstrapsSyncsAndVerifies() throws Exception {
        // As the operator does, this keeps the job manager up after its program has ended.
        Map<String, String> options = Map.of("execution.shutdown-on-application-finish", "false");
        try (Shop shop = new Shop(folder)) {
            Path pipeline = shop.pipeline(folder.resolve("work").toString(), Map.of());
            try (Cluster cluster = application(options, "bootstrap", pipeline)) {
                awaitSuccess(cluster);
            }
            shop.startChanging();
            try (Cluster cluster = application(options, "run", pipeline)) {
                String job = cluster.awaitCheckpoint(1);
                assertThat(cluster.pages(job)).contains("items reconcile").doesNotContain(Shop.PASSWORD);
                shop.stopChanging();
                cluster.flink("run", cronJobArguments(pipeline)).ok();
                cluster.flink("stop --savepointPath", folder.resolve("work/state/savepoints"), job)
                        .ok();
            }
            try (Cluster cluster = application(options, "verify", pipeline)) {
                awaitSuccess(cluster);
            }
        }
    }

    private Cluster application(Map<String, String> options, String command, Path pipeline) throws IOException {
        Cluster cluster = new Cluster(folder.resolve(command), options, ClusterCheck.VARIABLES);
        cluster.start(
                "standalone-job.sh",
                "--jars",
                Cluster.JOB_JAR.toUri(),
                "--job-classname",
                Lockstep.class.getName(),
                command,
                pipeline);
        cluster.start("taskmanager.sh");
        return cluster;
    }

    private static void awaitSuccess(Cluster cluster) {
        assertThat(Tools.soon("the program's end")
                        .until(cluster::log, log -> log.matches("(?s).*Application (completed|failed).*")))
                .contains("Application completed SUCCESSFULLY");
    }

    private static Object[] cronJobArguments(Path pipeline) throws IOException {
        JsonNode arguments = new YAMLMapper()
                .readTree(Path.of("k8s/base/verify.yaml").toFile())
                .findValue("args");
        return arguments
                .valueStream()
                .skip(2)
                .map(JsonNode::asText)
                .map(word -> word.endsWith(".jar") ? Cluster.JOB_JAR : word.endsWith(".yaml") ? pipeline : word)
                .toArray();
    }
}
