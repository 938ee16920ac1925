package dev.lockstep.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.demo.ServerProcess;
import dev.lockstep.testing.Duck;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The life of a pipeline on a session cluster. After a failure the folder, with Flink's logs, is kept. */
@Timeout(1800)
class ClusterCheck {
    static final Map<String, String> VARIABLES =
            Map.of("SHOP_PASSWORD", Shop.PASSWORD, "AWS_EC2_METADATA_DISABLED", "true");

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    @Test
    void onALocalDisk() throws Exception {
        Path work = folder.resolve("work");
        List<String> expected = live(work.toString(), Map.of());

        assertThat(rows(work.resolve("parquet/items"))).isEqualTo(expected);
        assertNoPassword(work);
    }

    @Test
    void onS3() throws Exception {
        try (S3Server s3 = new S3Server()) {
            List<String> expected = live(S3Server.BUCKET + "/work", S3Server.FLINK_OPTIONS);

            Path work = folder.resolve("downloaded");
            s3.download("work", work);
            assertThat(latestRows(work)).isEqualTo(expected);
            assertNoPassword(work);
        }
    }

    @Test
    void onS3WithoutACluster() throws Exception {
        try (S3Server s3 = new S3Server();
                Shop shop = new Shop(folder)) {
            Path pipeline = shop.pipeline(S3Server.BUCKET + "/work", S3Server.FLINK_OPTIONS);
            lockstep("bootstrap", pipeline);
            shop.startChanging();
            lockstep("run --until-caught-up", pipeline);
            List<String> expected = shop.stopChanging();
            lockstep("run --until-caught-up", pipeline);
            lockstep("verify", pipeline);

            Path work = folder.resolve("downloaded");
            s3.download("work", work);
            assertThat(latestRows(work)).isEqualTo(expected);
        }
    }

    /** Gives the source's final rows. */
    private List<String> live(String workDir, Map<String, String> options) throws Exception {
        try (Cluster cluster = new Cluster(folder, options, VARIABLES);
                Shop shop = new Shop(folder);
                Prometheus prometheus = new Prometheus()) {
            cluster.start("jobmanager.sh");
            cluster.start("taskmanager.sh");
            ServerProcess doomed = cluster.start("taskmanager.sh");
            cluster.awaitTaskManagers(2);
            Path pipeline = shop.pipeline(workDir, options);
            String savepoints = workDir + "/state/savepoints";
            cluster.flink("run", Cluster.JOB_JAR, "bootstrap", pipeline).ok();
            shop.startChanging();
            cluster.flink("run --detached", Cluster.JOB_JAR, "run", pipeline).ok();
            String first = cluster.awaitCheckpoint(1);
            assertThat(cluster.flink("run --detached", Cluster.JOB_JAR, "run", pipeline)
                            .output())
                    .contains("another job is running");

            cluster.flink("stop --type native --savepointPath", savepoints, first)
                    .ok();
            shop.addNotes();
            shop.pipeline(workDir, options);
            assertThat(cluster.flink("run --detached --parallelism 4", Cluster.JOB_JAR, "run", pipeline)
                            .ok())
                    .contains("savepoint-" + first.substring(0, 6));
            cluster.awaitCheckpoint(1);

            doomed.close();
            cluster.start("taskmanager.sh");
            String second = cluster.awaitCheckpoint(2);
            prometheus.awaitEveryMetricPanelAndRule();
            List<String> expected = shop.stopChanging();
            awaitTable(pipeline, expected);
            Tools.soon("the plain snapshot")
                    .until(() -> lockstep("status --json", pipeline).contains("\"snapshotAgeMs\":0"));
            assertThat(lockstep("status", pipeline))
                    .containsPattern("state +running")
                    .containsPattern("upserts +[1-9]")
                    .contains("/chk-");

            assertThat(cluster.pages(first) + cluster.pages(second))
                    .contains("items reconcile")
                    .doesNotContain(Shop.PASSWORD);
            cluster.flink("stop --savepointPath", savepoints, second).ok();
            cluster.flink("run", Cluster.JOB_JAR, "verify", pipeline).ok();
            assertNoPassword(cluster.logs());
            return expected;
        }
    }

    private void awaitTable(Path pipeline, List<String> expected) {
        Tools.soon("the last change").until(() -> {
            lockstep("export", pipeline, "--to", folder.resolve("export"));
            return rows(folder.resolve("export/items")).equals(expected);
        });
    }

    private String lockstep(String words, Object... more) throws IOException {
        Map<String, String> variables = new HashMap<>(VARIABLES);
        variables.put("LOCKSTEP_LOG", folder.resolve("log/lockstep.log").toString());
        return Tools.run(variables, Tools.command("bin/lockstep", words, more)).ok();
    }

    private static List<String> latestRows(Path work) throws IOException {
        Path versions = work.resolve("parquet/items");
        return rows(
                versions.resolve(Files.readString(versions.resolve("LATEST")).strip()));
    }

    private static List<String> rows(Path files) {
        return Duck.query("from " + Duck.parquet(files)).stream()
                .map(row -> row.get("id") + " " + row.get("name") + " " + row.get("note"))
                .sorted()
                .toList();
    }

    /** Looks for it as it is and as an Authorization header. */
    private static void assertNoPassword(Path root) throws IOException {
        String header = Base64.getEncoder().encodeToString(("lockstep:" + Shop.PASSWORD).getBytes(UTF_8));
        try (Stream<Path> files = Files.walk(root)) {
            assertThat(files.filter(Files::isRegularFile)).isNotEmpty().noneMatch(file -> {
                String content = Assertions.contentOf(file.toFile(), StandardCharsets.ISO_8859_1);
                return content.contains(Shop.PASSWORD) || content.contains(header);
            });
        }
    }
}
