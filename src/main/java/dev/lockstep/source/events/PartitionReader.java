package dev.lockstep.source.events;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.RecordsBySplits;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.apache.flink.connector.kafka.source.metrics.KafkaSourceReaderMetrics;
import org.apache.flink.connector.kafka.source.reader.ConsumerAccess;
import org.apache.flink.connector.kafka.source.reader.KafkaPartitionSplitReader;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The connector's reader, which also says when a partition has passed the end that it had at this attempt's start.
 * That bound is taken here because {@code main} does not run again on a failover.
 */
@SuppressWarnings("try") // The inherited close() declares Exception.
final class PartitionReader extends KafkaPartitionSplitReader {
    private static final Logger LOG = LoggerFactory.getLogger(PartitionReader.class);

    private final Set<TopicPartition> withoutBound = new HashSet<>();
    private final Map<TopicPartition, Long> bounds = new HashMap<>();
    private int partitionCount;

    /** Travels among the records, so that it keeps its place after them. */
    static final class BoundPassed extends ConsumerRecord<byte[], byte[]> {
        final int partitionCount;

        private BoundPassed(TopicPartition partition, int partitionCount) {
            super(partition.topic(), partition.partition(), -1, new byte[0], new byte[0]);
            this.partitionCount = partitionCount;
        }
    }

    PartitionReader(Properties properties, SourceReaderContext context, KafkaSourceReaderMetrics metrics) {
        super(properties, context, metrics);
    }

    @Override
    public void handleSplitsChanges(SplitsChange<KafkaPartitionSplit> change) {
        super.handleSplitsChanges(change);
        change.splits().forEach(split -> withoutBound.add(split.getTopicPartition()));
    }

    @Override
    public RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>> fetch() throws IOException {
        RecordsBySplits.Builder<ConsumerRecord<byte[], byte[]>> markers = new RecordsBySplits.Builder<>();
        try {
            if (!markPassedBounds(markers)) {
                return super.fetch();
            }
        } catch (OffsetOutOfRangeException e) {
            throw LostEvents.at(e.offsetOutOfRangePartitions());
        } catch (TimeoutException e) {
            LOG.warn("Kafka does not answer; waiting for it");
        } catch (WakeupException e) {
            LOG.debug("Woken for new splits or to close");
        }
        return markers.build();
    }

    private boolean markPassedBounds(RecordsBySplits.Builder<ConsumerRecord<byte[], byte[]>> markers) {
        Consumer<byte[], byte[]> consumer = ConsumerAccess.of(this);
        if (!withoutBound.isEmpty()) {
            partitionCount = consumer.partitionsFor(
                            withoutBound.iterator().next().topic())
                    .size();
            bounds.putAll(consumer.endOffsets(withoutBound));
            withoutBound.clear();
        }
        return bounds.entrySet().removeIf(bound -> {
            TopicPartition partition = bound.getKey();
            long position = consumer.position(partition);
            if (position > bound.getValue()
                    && consumer.endOffsets(Set.of(partition)).getOrDefault(partition, position) < position) {
                throw LostEvents.at(Map.of(partition, position));
            }
            if (position >= bound.getValue()) {
                markers.add(KafkaPartitionSplit.toSplitId(partition), new BoundPassed(partition, partitionCount));
            }
            return position >= bound.getValue();
        });
    }
}
