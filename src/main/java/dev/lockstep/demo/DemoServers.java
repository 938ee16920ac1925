package dev.lockstep.demo;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Kafka and Elasticsearch, started side by side. */
public record DemoServers(KafkaServer kafka, ElasticsearchServer elasticsearch) implements AutoCloseable {
    public static DemoServers start() throws IOException, InterruptedException, ExecutionException {
        FutureTask<KafkaServer> kafka = new FutureTask<>(KafkaServer::start);
        new Thread(kafka, "start Kafka").start();
        ElasticsearchServer elasticsearch = ElasticsearchServer.start(ElasticsearchServer.VERSION_8);
        return new DemoServers(kafka.get(), elasticsearch);
    }

    @Override
    public void close() throws IOException {
        kafka.close();
        elasticsearch.close();
    }
}
