package dev.lockstep.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.demo.ServerProcess;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A Prometheus that scrapes the cluster, with the project's alert rules. */
final class Prometheus implements AutoCloseable {
    private static final String API = "http://127.0.0.1:9090/api/v1/";
    private static final Path ALERTS = Path.of("k8s/monitoring/alerts.yaml").toAbsolutePath();
    private static final Path DASHBOARD = Path.of("k8s/monitoring/dashboard.json");

    private final ServerProcess process = new ServerProcess("prometheus");

    Prometheus() throws IOException {
        Files.writeString(process.folder().resolve("prometheus.yml"), """
                global: {scrape_interval: 2s, evaluation_interval: 2s}
                rule_files: ['%s']
                scrape_configs:
                  - job_name: flink
                    static_configs: [{targets: ['127.0.0.1:9249', '127.0.0.1:9250', '127.0.0.1:9251']}]
                """.formatted(ALERTS));
        process.launch(
                Tools.command(Tools.path("prometheus/bin/prometheus"), "--web.listen-address=127.0.0.1:9090"),
                Map.of());
        process.awaitOutput("ready to receive web requests");
    }

    void awaitEveryMetricPanelAndRule() throws IOException, InterruptedException {
        List<String> metrics = Pattern.compile("flink_\\w+")
                .matcher(Files.readString(ALERTS) + Files.readString(DASHBOARD))
                .results()
                .map(MatchResult::group)
                .toList();
        List<String> panels = new ObjectMapper()
                .readTree(DASHBOARD.toFile()).findValuesAsText("expr").stream()
                        .map(query -> query.replace("$job", "shop").replace("$__rate_interval", "1m"))
                        .toList();
        for (List<String> queries : List.of(metrics, panels)) {
            Tools.soon("the metrics")
                    .untilAsserted(() -> assertThat(queries)
                            .isNotEmpty()
                            .allSatisfy(query -> assertThat(
                                            Tools.json(API + "query?query=" + URLEncoder.encode(query, UTF_8))
                                                    .at("/data/result"))
                                    .as(query)
                                    .isNotEmpty()));
        }
        assertThat(Tools.json(API + "rules").findValuesAsText("health"))
                .isNotEmpty()
                .containsOnly("ok");
    }

    @Override
    public void close() throws IOException {
        process.close();
    }
}
