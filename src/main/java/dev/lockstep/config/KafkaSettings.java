package dev.lockstep.config;

import java.io.Serializable;
import java.util.Map;
import java.util.Properties;

/** How to reach Kafka. Any client property may hold a credential, so none is printed. */
public record KafkaSettings(String bootstrapServers, Map<String, Secret> properties) implements Serializable {
    public Properties clientProperties() {
        Properties client = new Properties();
        properties.forEach((name, value) -> client.setProperty(name, value.reveal()));
        client.setProperty("bootstrap.servers", bootstrapServers);
        return client;
    }
}
