package dev.lockstep.job.setup;

import dev.lockstep.config.KafkaSettings;
import dev.lockstep.format.Event;
import dev.lockstep.format.EventLine;
import dev.lockstep.format.Lines;
import dev.lockstep.model.StopException;
import dev.lockstep.scan.files.DataFile;
import dev.lockstep.scan.files.FileScan;
import dev.lockstep.source.events.TopicInfo;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** A few real events, read without joining a consumer group or leaving any other trace. */
final class Samples {
    private static final int MAX_EVENTS = 1000;
    private static final long MAX_BYTES = 32 << 20;
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final List<Event> events = new ArrayList<>();
    private long bytes;
    private boolean beginningIsGone;

    private Samples() {}

    /** The first lines, in the order in which a job reads them. */
    static Samples ofFiles(URI location) throws IOException {
        Samples samples = new Samples();
        for (DataFile file : new FileScan(location).files()) {
            if (!samples.isFull()) {
                samples.read(file);
            }
        }
        return samples;
    }

    /** The newest records of each partition. */
    static Samples ofTopic(KafkaSettings kafka, String topic) throws InterruptedException {
        Map<Integer, Long> ends = TopicInfo.of(kafka, topic).ends();
        Properties properties = kafka.clientProperties();
        properties.remove(ConsumerConfig.GROUP_ID_CONFIG);
        properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        properties.put(ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, "false");
        Samples samples = new Samples();
        try (Consumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            samples.read(consumer, topic, ends);
        } catch (KafkaException e) {
            throw new StopException(
                    "cannot read topic " + topic + ": " + e.getMessage() + ". Lockstep needs Describe and Read on it",
                    e);
        }
        return samples;
    }

    List<Event> events() {
        return events;
    }

    /** Whether Kafka has deleted the first records of a partition. */
    boolean beginningIsGone() {
        return beginningIsGone;
    }

    private void read(DataFile file) throws IOException {
        try (Lines lines = new Lines(file.path().getFileSystem().open(file.path()))) {
            long number = 1;
            for (byte[] line = lines.next(); line != null && !isFull(); line = lines.next()) {
                EventLine parts = EventLine.of(line);
                if (!Lines.isBlank(line)) {
                    add(new Event(parts.key(), parts.value(), file.path().getName() + ":", number, 0, file.modified()));
                }
                number++;
            }
        }
    }

    private void read(Consumer<byte[], byte[]> consumer, String topic, Map<Integer, Long> ends) {
        List<TopicPartition> open = new ArrayList<>();
        ends.keySet().forEach(partition -> open.add(new TopicPartition(topic, partition)));
        consumer.assign(open);
        long share = Math.max(10, MAX_EVENTS / ends.size());
        consumer.beginningOffsets(open, PATIENCE).forEach((partition, first) -> {
            beginningIsGone |= first > 0;
            consumer.seek(partition, Math.max(first, ends.getOrDefault(partition.partition(), 0L) - share));
        });
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!open.isEmpty() && !isFull() && Instant.now().isBefore(deadline)) {
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(200))) {
                String place = topic + "/" + record.partition() + "@";
                add(new Event(
                        record.key(), record.value(), place, record.offset(), record.partition(), record.timestamp()));
            }
            open.removeIf(partition -> consumer.position(partition) >= ends.getOrDefault(partition.partition(), 0L));
        }
    }

    private void add(Event event) {
        events.add(event);
        bytes += event.value() == null ? 0 : event.value().length;
    }

    private boolean isFull() {
        return events.size() >= MAX_EVENTS || bytes >= MAX_BYTES;
    }
}
