package dev.lockstep.bench;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Futures;
import dev.lockstep.demo.Topic;
import dev.lockstep.demo.events.Spelling;
import dev.lockstep.demo.events.Workload;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaFuture;

/** A workload with its topic and its expected result, each made when it is first needed. */
final class Input implements AutoCloseable {
    private final Lab lab;
    private final Workload workload;
    private final Spelling spelling;
    private final String topic;
    private final Supplier<Digest> live;
    private final Supplier<Digest> flagged;

    Input(Lab lab, Workload workload) {
        this(lab, workload, Spelling.DEBEZIUM);
    }

    Input(Lab lab, Workload workload, Spelling spelling) {
        this.lab = lab;
        this.workload = workload;
        this.spelling = spelling;
        topic = "%s_%s_%s_%d_%d"
                .formatted(workload.table(), workload.shape(), spelling, workload.events(), workload.seed());
        live = Suppliers.memoize(() -> Digest.of(workload.outcome().liveRows()));
        // A load changes no row, so it flags none.
        flagged = Suppliers.memoize(() -> workload.shape() == Workload.Shape.LOAD
                ? Digest.EMPTY
                : Digest.of(workload.outcome().flaggedRows()));
    }

    Workload workload() {
        return workload;
    }

    Digest live() {
        return live.get();
    }

    Digest flagged() {
        return flagged.get();
    }

    /** The name of a topic that holds the whole workload. */
    String filledTopic() {
        if (!topicExists()) {
            System.err.println("Writing topic " + topic);
            Topic.fill(lab.kafka(), topic, Lab.WIDTH, workload, spelling);
        }
        return topic;
    }

    @Override
    public void close() {
        boolean wantedAgain = lab.options().kafka != null && lab.options().seed != null;
        if (!wantedAgain && topicExists()) {
            deleteTopic(lab, topic);
        }
    }

    static void deleteTopic(Lab lab, String name) {
        ask(lab, admin -> admin.deleteTopics(List.of(name)).all());
    }

    private boolean topicExists() {
        return ask(lab, admin -> admin.listTopics().names()).contains(topic);
    }

    private static <T> T ask(Lab lab, Function<Admin, KafkaFuture<T>> request) {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", lab.kafka()))) {
            return Futures.getUnchecked(request.apply(admin));
        }
    }
}
