package dev.lockstep.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.lockstep.demo.KafkaServer;
import dev.lockstep.demo.Topic;
import dev.lockstep.testing.Servers;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.util.function.ThrowingConsumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** A topic on which any event may take any partition. */
final class TopicFeed extends EventFeed {
    private final @Nullable KafkaServer ownBroker;
    private final String servers;
    private final String name = Servers.uniqueName("faults");
    private final Admin admin;
    private int partitions;

    /** @param ownBroker ends with this feed; null for the shared one */
    TopicFeed(@Nullable KafkaServer ownBroker, Random random) {
        super(random);
        this.ownBroker = ownBroker;
        this.servers = ownBroker == null ? Servers.kafka() : ownBroker.bootstrapServers();
        this.admin = Admin.create(Map.of("bootstrap.servers", servers));
        this.partitions = random.nextInt(2, 5);
        Topic.create(servers, name, partitions);
    }

    @Override
    public String changes() {
        return "{topic: " + name + "}";
    }

    @Override
    public String servers() {
        return "kafka: {bootstrap-servers: '" + servers + "', properties: {partition.discovery.interval.ms: 1000}}";
    }

    @Override
    void send(List<Parcel> parcels) {
        try (Topic topic = new Topic(servers, name)) {
            for (Parcel parcel : parcels) {
                int partition = random.nextInt(partitions);
                topic.send(partition, null, parcel.event().getBytes(UTF_8));
                if (parcel.deletedKey() != null) {
                    topic.send(partition, parcel.deletedKey().getBytes(UTF_8), null);
                }
            }
        }
    }

    /** Sends the steps in a transaction, which the action has to commit or abort. */
    @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the transaction.
    void transact(List<Step> steps, ThrowingConsumer<KafkaProducer<String, String>, Exception> end) throws Exception {
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", servers, "transactional.id", name, "transaction.timeout.ms", 600_000),
                new StringSerializer(),
                new StringSerializer())) {
            producer.initTransactions();
            producer.beginTransaction();
            steps.forEach(
                    step -> producer.send(new ProducerRecord<>(name, random.nextInt(partitions), null, event(step))));
            producer.flush();
            end.accept(producer);
        }
        Wait.until(
                "the transaction's markers",
                () -> ends(IsolationLevel.READ_COMMITTED).equals(ends(IsolationLevel.READ_UNCOMMITTED)));
    }

    KafkaServer ownBroker() {
        return requireNonNull(ownBroker);
    }

    /** Gives the new partition's number. */
    int addPartition() throws Exception {
        admin.createPartitions(Map.of(name, NewPartitions.increaseTo(++partitions)))
                .all()
                .get();
        awaitLeaders();
        return partitions - 1;
    }

    void sendTo(int partition, List<Step> steps) {
        try (Topic topic = new Topic(servers, name)) {
            steps.forEach(step -> topic.send(partition, null, event(step).getBytes(UTF_8)));
        }
    }

    void recreate() throws Exception {
        admin.deleteTopics(List.of(name)).all().get();
        Wait.until("the topic to go", () -> !admin.listTopics().names().get().contains(name));
        Topic.create(servers, name, partitions);
        awaitLeaders();
        forget();
    }

    /** Removes every record, as retention does. */
    void expire() throws Exception {
        admin.deleteRecords(byPartition(RecordsToDelete.beforeOffset(-1))).all().get();
        forget();
    }

    @Override
    public void remove() throws Exception {
        try (admin) {
            if (ownBroker == null) {
                admin.deleteTopics(List.of(name)).all().get();
            } else {
                ownBroker.close();
            }
        }
    }

    private void awaitLeaders() throws Exception {
        Wait.until(
                "the partitions", () -> !ends(IsolationLevel.READ_UNCOMMITTED).isEmpty());
    }

    /** Empty while a partition has no leader. */
    private Map<TopicPartition, Long> ends(IsolationLevel level) throws InterruptedException {
        try {
            return Map.copyOf(Maps.transformValues(
                    admin.listOffsets(byPartition(OffsetSpec.latest()), new ListOffsetsOptions(level))
                            .all()
                            .get(),
                    ListOffsetsResultInfo::offset));
        } catch (ExecutionException notYet) {
            return Map.of();
        }
    }

    private <T> Map<TopicPartition, T> byPartition(T value) {
        return IntStream.range(0, partitions)
                .boxed()
                .collect(Collectors.toMap(partition -> new TopicPartition(name, partition), partition -> value));
    }
}
