package dev.lockstep.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lockstep.demo.MavenArtifacts;
import dev.lockstep.demo.ServerProcess;
import dev.lockstep.testing.PostgresServer;
import dev.lockstep.testing.Project;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Postgres, Debezium on Kafka Connect and four concurrent writers; the copies have to end equal to the tables. */
@Tag("installed")
class PostgresDebeziumIT {
    private static final Path SCRIPTS = Path.of("src/test/resources/postgres").toAbsolutePath();
    private static final String TABLE = """
            %2$s:
              key: [id]
              columns: {id: bigint, title: string, qty: int, price: 'decimal(12,2)', seen: timestamptz(6), body: string}
              changes: {topic: %1$s.public.%2$s}
              index: {name: %1$s_%2$s}
            """;
    private static final String ROW = "concat_ws(' ', coalesce(title, 'NULL'), qty, price, %s, md5(body))";

    private final String prefix = Servers.uniqueName("pg");

    @Test
    void theCopiesEndEqualToTheTables(@TempDir Path folder) throws Exception {
        Project project =
                new Project(folder).tables(TABLE.formatted(prefix, "plain") + TABLE.formatted(prefix, "moving"));
        try (PostgresServer postgres = new PostgresServer();
                ServerProcess connect = new ServerProcess("connect")) {
            postgres.client(
                    "psql",
                    "-qX",
                    "-v",
                    "ON_ERROR_STOP=1",
                    "-f",
                    SCRIPTS.resolve("setup.sql").toString());
            startDebezium(connect, postgres);
            work(postgres, 1);
            connect.awaitOutput("Processing messages");
            work(postgres, 2);
            postgres.sql("truncate moving");
            work(postgres, 3);

            await().pollInSameThread().atMost(Duration.ofMinutes(3)).untilAsserted(() -> {
                project.sync(0);
                for (String table : List.of("plain", "moving")) {
                    assertThat(project.snapshot(table, ROW.formatted("epoch_us(seen)")))
                            .hasSizeGreaterThan(20)
                            .isEqualTo(
                                    select(postgres, table, ROW.formatted("(extract(epoch from seen) * 1e6)::bigint")));
                    assertThat(Project.index(prefix + "_" + table, "body")).isEqualTo(select(postgres, table, "body"));
                }
            });
        }
    }

    private static void work(PostgresServer postgres, int seed) throws IOException, InterruptedException {
        postgres.client(
                "pgbench",
                "-n",
                "-c",
                "4",
                "-t",
                "150",
                "--random-seed=" + seed,
                "-f",
                SCRIPTS.resolve("workload.sql").toString());
    }

    private static Map<String, String> select(PostgresServer postgres, String table, String value)
            throws IOException, InterruptedException {
        return postgres.sql("select id, " + value + " from " + table)
                .lines()
                .map(line -> line.split("\\|", 2))
                .collect(Collectors.toMap(row -> row[0], row -> row[1]));
    }

    private void startDebezium(ServerProcess connect, PostgresServer postgres) throws IOException {
        Files.writeString(connect.folder().resolve("worker.properties"), """
                bootstrap.servers=%s
                listeners=http://127.0.0.1:%d
                rest.advertised.host.name=127.0.0.1
                plugin.discovery=service_load
                offset.storage.file.filename=offsets
                key.converter=org.apache.kafka.connect.json.JsonConverter
                value.converter=org.apache.kafka.connect.json.JsonConverter
                value.converter.replace.null.with.default=false
                """.formatted(
                        Servers.kafka(), ServerProcess.freePort()));
        Files.writeString(connect.folder().resolve("postgres.properties"), """
                name=postgres
                connector.class=io.debezium.connector.postgresql.PostgresConnector
                plugin.name=pgoutput
                database.hostname=127.0.0.1
                database.port=%d
                database.user=%s
                database.dbname=postgres
                topic.prefix=%s
                skipped.operations=none
                topic.creation.default.partitions=3
                topic.creation.default.replication.factor=1
                """.formatted(
                        postgres.port(), PostgresServer.USER, prefix));
        String classPath = MavenArtifacts.classPath(
                "org.apache.kafka:connect-runtime:4.4.0", "org.apache.kafka:connect-json:4.4.0",
                "io.debezium:debezium-connector-postgres:3.7.1.Final", "org.slf4j:slf4j-simple:1.7.36");
        connect.launch(
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        "org.apache.kafka.connect.cli.ConnectStandalone",
                        "worker.properties",
                        "postgres.properties"),
                Map.of());
        connect.awaitOutput("Snapshot step 1");
    }
}
