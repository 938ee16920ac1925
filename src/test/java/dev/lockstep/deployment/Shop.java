package dev.lockstep.deployment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.lockstep.demo.ElasticsearchServer;
import dev.lockstep.demo.KafkaServer;
import dev.lockstep.testing.OwnThread;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** A changing table, its Kafka and its Elasticsearch. Both servers ask for a password. */
final class Shop implements AutoCloseable {
    static final String PASSWORD = "tr0ub4dor-and-3";

    private static final int KEYS = 20_000;
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    private final KafkaServer kafka = KafkaServer.start(Map.of(
            "listener.security.protocol.map", "CLIENT:SASL_PLAINTEXT,BROKER:PLAINTEXT,CONTROLLER:PLAINTEXT",
            "sasl.enabled.mechanisms", "PLAIN",
            "listener.name.client.plain.sasl.jaas.config", LOGIN + "user_lockstep=\"" + PASSWORD + "\";"));
    private final ElasticsearchServer elasticsearch =
            ElasticsearchServer.start(ElasticsearchServer.Options.of(ElasticsearchServer.VERSION_8)
                    .withSettings(Map.of("xpack.security.enabled", "true"))
                    .withFiles(Map.of(
                            "users",
                            ("lockstep:" + PASSWORD).getBytes(UTF_8),
                            "users_roles",
                            "superuser:lockstep".getBytes(UTF_8))));
    private final Map<String, Object> client = Map.of(
            "bootstrap.servers",
            kafka.bootstrapServers(),
            "security.protocol",
            "SASL_PLAINTEXT",
            "sasl.mechanism",
            "PLAIN",
            "sasl.jaas.config",
            LOGIN + "username=\"lockstep\" password=\"" + PASSWORD + "\";");
    private final Path folder;
    private final Map<Long, String> rows = new HashMap<>();
    private volatile boolean hasNotes;
    private volatile boolean changing;
    private CompletableFuture<Void> feed = CompletableFuture.completedFuture(null);

    Shop(Path folder) throws Exception {
        this.folder = folder;
        try (Admin admin = Admin.create(client)) {
            admin.createTopics(List.of(new NewTopic("items", 3, (short) 1)))
                    .all()
                    .get();
        }
        List<String> lines = new ArrayList<>(List.of("id,name"));
        for (long id = 0; id < KEYS / 2; id++) {
            lines.add(id + ",first");
            rows.put(id, "first null");
        }
        Files.write(Files.createDirectories(folder.resolve("copy")).resolve("items.csv"), lines);
    }

    /** Writes the pipeline file for the table as it is now. */
    Path pipeline(String workDir, Map<String, String> flinkOptions) throws IOException {
        return Files.writeString(folder.resolve("pipeline.yaml"), """
                name: shop
                work-dir: '%s'
                checkpoint-every: 2s
                flink: %s
                kafka:
                  bootstrap-servers: '%s'
                  properties:
                    security.protocol: SASL_PLAINTEXT
                    sasl.mechanism: PLAIN
                    sasl.jaas.config: %s username="lockstep" password="${SHOP_PASSWORD}";
                elasticsearch: {url: '%s', username: lockstep, password: '${SHOP_PASSWORD}'}
                tables:
                  items:
                    key: [id]
                    columns: {id: bigint, name: string%s}
                    changes: {topic: items}
                    bootstrap: {files: copy}
                    parquet: {compact-every: 10s}
                    index: {name: items}
                """.formatted(
                        workDir,
                        new ObjectMapper().writeValueAsString(flinkOptions),
                        kafka.bootstrapServers(),
                        LOGIN,
                        elasticsearch.url(),
                        hasNotes ? ", note: string" : ""));
    }

    void addNotes() {
        hasNotes = true;
    }

    void startChanging() {
        changing = true;
        feed = CompletableFuture.runAsync(this::change, OwnThread::execute);
    }

    /** Gives the final rows, each as its id, name and note. */
    List<String> stopChanging() {
        changing = false;
        feed.join();
        return rows.entrySet().stream()
                .map(row -> row.getKey() + " " + row.getValue())
                .sorted()
                .toList();
    }

    @Override
    public void close() throws IOException {
        stopChanging();
        kafka.close();
        elasticsearch.close();
    }

    /** About a thousand events a second, of which a tenth delete. */
    private void change() {
        Random random = new Random(5);
        try (KafkaProducer<String, String> producer =
                new KafkaProducer<>(client, new StringSerializer(), new StringSerializer())) {
            for (long position = 1; changing; position++) {
                long id = random.nextInt(KEYS);
                boolean delete = random.nextInt(10) == 0;
                String note = hasNotes ? "note" + position : null;
                String row = "{\"id\":" + id + ",\"name\":\"v" + position
                        + (note == null ? "" : "\",\"note\":\"" + note) + "\"}";
                String event =
                        "{\"op\":\"%s\",\"%s\":%s,\"source\":{\"connector\":\"postgresql\",\"lsn\":%d,\"ts_ms\":%d}}"
                                .formatted(
                                        delete ? "d" : "u",
                                        delete ? "before" : "after",
                                        row,
                                        position,
                                        System.currentTimeMillis());
                producer.send(new ProducerRecord<>("items", "{\"id\":" + id + "}", event));
                if (delete) {
                    rows.remove(id);
                } else {
                    rows.put(id, "v" + position + " " + note);
                }
                if (position % 100 == 0) {
                    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
                }
            }
        }
    }
}
