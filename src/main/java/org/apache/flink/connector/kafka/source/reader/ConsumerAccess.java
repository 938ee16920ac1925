package org.apache.flink.connector.kafka.source.reader;

import org.apache.kafka.clients.consumer.Consumer;

/** Reaches the connector's consumer, which alone knows its position past markers and aborted records. */
public final class ConsumerAccess {
    private ConsumerAccess() {}

    public static Consumer<byte[], byte[]> of(KafkaPartitionSplitReader reader) {
        return reader.consumer();
    }
}
