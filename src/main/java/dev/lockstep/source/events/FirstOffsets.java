package dev.lockstep.source.events;

import java.util.Collection;
import java.util.Map;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;
import org.apache.kafka.common.TopicPartition;

/**
 * Starts at the beginning, and never resets an offset: Flink's own initializers skip lost records in silence.
 *
 * @param loadedUpTo by partition, the end when the bootstrap began; no later record may be missing
 */
record FirstOffsets(Map<Integer, Long> loadedUpTo) implements OffsetsInitializer {
    @Override
    public Map<TopicPartition, Long> getPartitionOffsets(
            Collection<TopicPartition> partitions, PartitionOffsetsRetriever retriever) {
        Map<TopicPartition, Long> beginnings = retriever.beginningOffsets(partitions);
        beginnings.forEach((partition, beginning) -> {
            long needed = loadedUpTo.isEmpty() ? beginning : loadedUpTo.getOrDefault(partition.partition(), 0L);
            if (beginning > needed) {
                throw LostEvents.at(Map.of(partition, needed));
            }
        });
        return beginnings;
    }

    @Override
    public OffsetResetStrategy getAutoOffsetResetStrategy() {
        return OffsetResetStrategy.NONE;
    }
}
