package dev.lockstep.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.demo.ElasticsearchServer;
import dev.lockstep.demo.KafkaServer;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Fills Maven's cache while there still is a network. */
class Downloads {
    @Test
    void theServersAndTheCrdAreThere() throws IOException {
        KafkaServer.start().close();
        ElasticsearchServer.start(ElasticsearchServer.VERSION_8).close();
        assertThat(KubernetesCheck.customResourceDefinition()).contains("kind: CustomResourceDefinition");
    }
}
