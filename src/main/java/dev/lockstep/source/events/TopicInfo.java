package dev.lockstep.source.events;

import dev.lockstep.config.KafkaSettings;
import dev.lockstep.model.StopException;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * A topic at one moment.
 *
 * @param id changes when the topic is deleted and created again
 * @param ends by partition, the offset after the last committed record
 */
public record TopicInfo(String id, Map<Integer, Long> ends) implements Serializable {
    private static final String PATIENCE_MILLIS = "20000";

    /** Asks the brokers. A {@link StopException} says why they did not answer. */
    public static TopicInfo of(KafkaSettings kafka, String topic) throws InterruptedException {
        Properties properties = kafka.clientProperties();
        properties.putIfAbsent(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
        properties.putIfAbsent(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
        properties.putIfAbsent(AdminClientConfig.ENABLE_METRICS_PUSH_CONFIG, "false");
        try {
            Admin admin = Admin.create(properties);
            try {
                return ask(admin, topic);
            } finally {
                admin.close(Duration.ZERO);
            }
        } catch (ExecutionException | KafkaException e) {
            throw new StopException(
                    e.getCause() instanceof UnknownTopicOrPartitionException
                            ? "Kafka at " + kafka.bootstrapServers() + " has no topic " + topic
                            : "cannot read topic " + topic + " from Kafka at " + kafka.bootstrapServers() + ": "
                                    + ExceptionUtils.getRootCauseMessage(e),
                    e);
        }
    }

    private static TopicInfo ask(Admin admin, String topic) throws ExecutionException, InterruptedException {
        TopicDescription description = admin.describeTopics(List.of(topic))
                .allTopicNames()
                .get()
                .values()
                .iterator()
                .next();
        Map<TopicPartition, OffsetSpec> latest = description.partitions().stream()
                .collect(Collectors.toMap(
                        info -> new TopicPartition(topic, info.partition()), info -> OffsetSpec.latest()));
        return new TopicInfo(
                description.topicId().toString(),
                admin
                        .listOffsets(latest, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                        .all()
                        .get()
                        .entrySet()
                        .stream()
                        .collect(Collectors.toMap(
                                end -> end.getKey().partition(),
                                end -> end.getValue().offset())));
    }
}
