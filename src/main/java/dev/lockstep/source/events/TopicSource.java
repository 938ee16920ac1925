package dev.lockstep.source.events;

import dev.lockstep.config.Changes;
import dev.lockstep.config.KafkaSettings;
import dev.lockstep.config.Table;
import dev.lockstep.format.Event;
import dev.lockstep.model.Change;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.connector.base.source.reader.RecordEmitter;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.synchronization.FutureCompletingBlockingQueue;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumState;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumStateSerializer;
import org.apache.flink.connector.kafka.source.enumerator.KafkaSourceEnumerator;
import org.apache.flink.connector.kafka.source.enumerator.initializer.NoStoppingOffsetsInitializer;
import org.apache.flink.connector.kafka.source.enumerator.subscriber.KafkaSubscriber;
import org.apache.flink.connector.kafka.source.metrics.KafkaSourceReaderMetrics;
import org.apache.flink.connector.kafka.source.reader.KafkaSourceReader;
import org.apache.flink.connector.kafka.source.reader.fetcher.KafkaSourceFetcherManager;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplitSerializer;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplitState;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * A table's topic: Flink's Kafka connector, assembled around a {@link PartitionReader}.
 *
 * @param began the topic when the table was first filled; its ends are empty unless that was by a bootstrap
 */
public record TopicSource(KafkaSettings kafka, Table table, Changes.Topic topic, TopicInfo began, boolean newTable)
        implements Source<Change, KafkaPartitionSplit, KafkaSourceEnumState> {
    private static final long TOPIC_CHECK_MILLIS = Duration.ofSeconds(30).toMillis();

    private static final Map<String, String> DEFAULTS = Map.of(
            "partition.discovery.interval.ms", "10000",
            "max.poll.records", "2000",
            "receive.buffer.bytes", "-1",
            "enable.metrics.push", "false",
            "register.consumer.metrics", "false");

    private static final Map<String, String> REQUIRED = Map.of(
            "isolation.level", "read_committed",
            "auto.offset.reset", "none",
            "enable.auto.commit", "false",
            "allow.auto.create.topics", "false",
            "key.deserializer", ByteArrayDeserializer.class.getName(),
            "value.deserializer", ByteArrayDeserializer.class.getName());

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.CONTINUOUS_UNBOUNDED;
    }

    @Override
    public SourceReader<Change, KafkaPartitionSplit> createReader(SourceReaderContext context) {
        Properties properties = properties();
        KafkaSourceReaderMetrics metrics = new KafkaSourceReaderMetrics(context.metricGroup());
        FutureCompletingBlockingQueue<RecordsWithSplitIds<ConsumerRecord<byte[], byte[]>>> queue =
                new FutureCompletingBlockingQueue<>();
        return new KafkaSourceReader<>(
                queue,
                new KafkaSourceFetcherManager(
                        queue, () -> new PartitionReader(properties, context, metrics), ids -> {}),
                emitter(),
                ConfigurationUtils.createConfiguration(properties),
                context,
                metrics);
    }

    @Override
    public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> createEnumerator(
            SplitEnumeratorContext<KafkaPartitionSplit> context) {
        return restoreEnumerator(context, new KafkaSourceEnumState(Set.of(), false));
    }

    @Override
    public SplitEnumerator<KafkaPartitionSplit, KafkaSourceEnumState> restoreEnumerator(
            SplitEnumeratorContext<KafkaPartitionSplit> context, KafkaSourceEnumState state) {
        // A new topic of the same name can hold the offsets that the readers ask for. An outage is not reported here.
        context.callAsync(
                () -> TopicInfo.of(kafka, topic.name()),
                (now, outage) -> {
                    if (outage == null && !now.id().equals(began.id())) {
                        throw LostEvents.inRecreated(topic.name());
                    }
                },
                TOPIC_CHECK_MILLIS,
                TOPIC_CHECK_MILLIS);
        return new KafkaSourceEnumerator(
                KafkaSubscriber.getTopicListSubscriber(List.of(topic.name())),
                new FirstOffsets(began.ends()),
                new NoStoppingOffsetsInitializer(),
                properties(),
                context,
                getBoundedness(),
                state);
    }

    @Override
    public SimpleVersionedSerializer<KafkaPartitionSplit> getSplitSerializer() {
        return new KafkaPartitionSplitSerializer();
    }

    @Override
    public SimpleVersionedSerializer<KafkaSourceEnumState> getEnumeratorCheckpointSerializer() {
        return new KafkaSourceEnumStateSerializer();
    }

    private RecordEmitter<ConsumerRecord<byte[], byte[]>, Change, KafkaPartitionSplitState> emitter() {
        EventFeed feed = new EventFeed(table, topic.events(), newTable);
        Map<Integer, String> places = new HashMap<>();
        return (record, output, split) -> {
            split.setCurrentOffset(record.offset() + 1);
            if (record instanceof PartitionReader.BoundPassed passed) {
                Change.caughtUp(record.partition(), passed.partitionCount, output::collect);
            }
            if (record instanceof PartitionReader.Reached) {
                return;
            }
            String place =
                    places.computeIfAbsent(record.partition(), partition -> topic.name() + "/" + partition + "@");
            long time = record.timestamp() > 0 ? record.timestamp() : System.currentTimeMillis();
            feed.decode(
                    new Event(record.key(), record.value(), place, record.offset(), record.partition(), time),
                    output::collect);
        };
    }

    private Properties properties() {
        Properties properties = kafka.clientProperties();
        DEFAULTS.forEach(properties::putIfAbsent);
        properties.putIfAbsent(
                "client.id.prefix", properties.getProperty("client.id", "lockstep") + "-" + table.name());
        properties.putIfAbsent("commit.offsets.on.checkpoint", String.valueOf(properties.containsKey("group.id")));
        properties.putAll(REQUIRED);
        return properties;
    }
}
