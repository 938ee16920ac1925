package dev.lockstep.demo;

import com.google.common.util.concurrent.Futures;
import dev.lockstep.demo.events.EventWriter;
import dev.lockstep.demo.events.Outcome;
import dev.lockstep.demo.events.Spelling;
import dev.lockstep.demo.events.Workload;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** Writes to one Kafka topic. */
public final class Topic implements AutoCloseable {
    private final String name;
    private final KafkaProducer<byte[], byte[]> producer;
    private final AtomicReference<Exception> failure = new AtomicReference<>();

    public Topic(String servers, String name) {
        this.name = name;
        // One request at a time keeps the order even while a new topic's leader still refuses writes.
        producer = new KafkaProducer<>(
                Map.of(
                        "bootstrap.servers",
                        servers,
                        "batch.size",
                        512 * 1024,
                        "linger.ms",
                        2,
                        "max.in.flight.requests.per.connection",
                        1),
                new ByteArraySerializer(),
                new ByteArraySerializer());
    }

    public static void create(String servers, String name, int partitions) {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
            Futures.getUnchecked(admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
                    .all());
        }
    }

    /** Creates a topic and sends a whole workload to it. */
    public static Outcome fill(String servers, String name, int partitions, Workload workload, Spelling spelling) {
        create(servers, name, partitions);
        EventWriter writer = new EventWriter(workload, spelling);
        try (Topic topic = new Topic(servers, name)) {
            return workload.play(
                    step -> writer.write(step, (key, value) -> topic.send(step.partition(partitions), key, value)));
        }
    }

    /** Sends a record. Without a partition, the key chooses one. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    public void send(@Nullable Integer partition, byte @Nullable [] key, byte @Nullable [] value) {
        producer.send(new ProducerRecord<>(name, partition, key, value), (sent, refused) -> {
            if (refused != null) {
                failure.compareAndSet(null, refused);
            }
        });
    }

    /** Returns once the broker holds every record. */
    @Override
    public void close() {
        producer.close();
        if (failure.get() != null) {
            throw new KafkaException("Cannot write to topic " + name, failure.get());
        }
    }
}
