package dev.lockstep.source.events;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.base.source.reader.RecordsBySplits;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsAddition;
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

    private static final long POSITIONS_EVERY_NANOS = Duration.ofSeconds(1).toNanos();

    private final Set<TopicPartition> withoutBound = new HashSet<>();
    private final Map<TopicPartition, Long> bounds = new HashMap<>();
    private int partitionCount;
    private long positionsMarked = System.nanoTime();

    /**
     * Says how far a partition is read. Transaction markers take offsets too: state that ended at the last record would
     * look like a loss once retention has removed the marker after it.
     */
    static class Reached extends ConsumerRecord<byte[], byte[]> {
        private Reached(TopicPartition partition, long position) {
            super(partition.topic(), partition.partition(), position - 1, new byte[0], new byte[0]);
        }
    }

    /** Travels among the records, so that it keeps its place after them. */
    static final class BoundPassed extends Reached {
        final int partitionCount;

        private BoundPassed(TopicPartition partition, long position, int partitionCount) {
            super(partition, position);
            this.partitionCount = partitionCount;
        }
    }

    PartitionReader(Properties properties, SourceReaderContext context, KafkaSourceReaderMetrics metrics) {
        super(properties, context, metrics);
    }

    @Override
    public void handleSplitsChanges(SplitsChange<KafkaPartitionSplit> change) {
        super.handleSplitsChanges(new SplitsAddition<>(
                change.splits().stream().map(PartitionReader::fromZeroIfAdded).toList()));
        change.splits().forEach(split -> withoutBound.add(split.getTopicPartition()));
    }

    @Override
    public RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>> fetch() throws IOException {
        RecordsBySplits.Builder<ConsumerRecord<byte[], byte[]>> markers = new RecordsBySplits.Builder<>();
        try {
            if (!markPassedBounds(markers) && !markPositions(markers)) {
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

    /** Flink starts a partition that was added later at its earliest offset, whatever retention has taken. */
    private static KafkaPartitionSplit fromZeroIfAdded(KafkaPartitionSplit split) {
        return split.getStartingOffset() == KafkaPartitionSplit.EARLIEST_OFFSET
                ? new KafkaPartitionSplit(split.getTopicPartition(), 0)
                : split;
    }

    private boolean markPositions(RecordsBySplits.Builder<ConsumerRecord<byte[], byte[]>> markers) {
        if (System.nanoTime() - positionsMarked < POSITIONS_EVERY_NANOS) {
            return false;
        }
        positionsMarked = System.nanoTime();
        Consumer<byte[], byte[]> consumer = ConsumerAccess.of(this);
        for (TopicPartition partition : consumer.assignment()) {
            markers.add(KafkaPartitionSplit.toSplitId(partition), new Reached(partition, consumer.position(partition)));
        }
        return true;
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
                markers.add(
                        KafkaPartitionSplit.toSplitId(partition), new BoundPassed(partition, position, partitionCount));
            }
            return position >= bound.getValue();
        });
    }
}
