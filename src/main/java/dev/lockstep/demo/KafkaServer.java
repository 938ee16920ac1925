package dev.lockstep.demo;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.common.Uuid;

/** One KRaft node on loopback. Clients use the listener named CLIENT. */
public final class KafkaServer implements AutoCloseable {
    private static final String SETTINGS = "server.properties";
    private static final Map<String, String> SINGLE_NODE = Map.of(
            "offsets.topic.replication.factor", "1",
            "offsets.topic.num.partitions", "1",
            "transaction.state.log.replication.factor", "1",
            "transaction.state.log.min.isr", "1",
            "transaction.state.log.num.partitions", "1",
            "group.initial.rebalance.delay.ms", "0",
            "log.cleaner.enable", "false",
            "auto.create.topics.enable", "false",
            "process.roles", "broker,controller",
            "node.id", "1");

    private final String classPath;
    private final ServerProcess process;
    private final String address;

    private KafkaServer() throws IOException {
        classPath = MavenArtifacts.classPath("org.apache.kafka:kafka_2.13:4.4.0", "org.slf4j:slf4j-simple:1.7.36");
        address = freeAddress();
        process = new ServerProcess("kafka");
    }

    public static KafkaServer start() throws IOException {
        return start(Map.of());
    }

    /** Starts a broker with these settings on top of its own. */
    public static KafkaServer start(Map<String, String> settings) throws IOException {
        KafkaServer server = new KafkaServer();
        server.format(settings);
        server.resume();
        return server;
    }

    public String bootstrapServers() {
        return address;
    }

    public void stop() throws IOException {
        process.stop();
    }

    /** Starts the stopped broker on the same port and data. */
    public void resume() throws IOException {
        process.launch(java("kafka.Kafka", SETTINGS), Map.of());
        process.awaitOutput("Kafka Server started");
    }

    @Override
    public void close() throws IOException {
        process.close();
    }

    private void format(Map<String, String> extra) throws IOException {
        String controller = freeAddress();
        String brokers = "CLIENT://" + address + ",BROKER://" + freeAddress();
        Properties settings = new Properties();
        settings.putAll(SINGLE_NODE);
        settings.putAll(Map.of(
                "log.dirs",
                "data",
                "listeners",
                brokers + ",CONTROLLER://" + controller,
                "advertised.listeners",
                brokers,
                "listener.security.protocol.map",
                "CLIENT:PLAINTEXT,BROKER:PLAINTEXT,CONTROLLER:PLAINTEXT",
                "inter.broker.listener.name",
                "BROKER",
                "controller.listener.names",
                "CONTROLLER",
                "controller.quorum.voters",
                "1@" + controller));
        // On a busy machine, the broker would give up on its own controller after a minute.
        settings.put("initial.broker.registration.timeout.ms", "240000");
        settings.putAll(extra);
        try (OutputStream file = Files.newOutputStream(process.folder().resolve(SETTINGS))) {
            settings.store(file, null);
        }
        Programs.run(
                "format Kafka's storage",
                process.folder(),
                java("kafka.tools.StorageTool", "format", "--config", SETTINGS, "--cluster-id=" + Uuid.randomUuid()));
    }

    private List<String> java(String... arguments) {
        List<String> command = new ArrayList<>(List.of(Programs.JAVA, "-Xms256m", "-Xmx512m", "-cp", classPath));
        command.addAll(Programs.QUICK_JVM);
        command.addAll(List.of(arguments));
        return command;
    }

    private static String freeAddress() throws IOException {
        return "127.0.0.1:" + ServerProcess.freePort();
    }
}
