package dev.lockstep.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.demo.Topic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Topics on the shared Kafka. For another broker, or raw bytes, use {@link Topic}. */
public final class Topics {
    private Topics() {}

    /** Creates a topic and gives its name. */
    public static String create(int partitions) {
        String name = Servers.uniqueName("topic");
        Topic.create(Servers.kafka(), name, partitions);
        return name;
    }

    /** Sends values without keys to one partition. */
    public static void send(String topic, int partition, List<String> values) {
        try (Topic writer = new Topic(Servers.kafka(), topic)) {
            values.forEach(value -> writer.send(partition, null, bytes(value)));
        }
    }

    public static void send(String topic, int partition, @Nullable String key, @Nullable String value) {
        try (Topic writer = new Topic(Servers.kafka(), topic)) {
            writer.send(partition, bytes(key), bytes(value));
        }
    }

    private static byte @Nullable [] bytes(@Nullable String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }
}
