package dev.lockstep.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.kafka.clients.producer.KafkaProducer;

/** Faults of the broker and the topic. */
final class KafkaFaults {
    private static final String WAY_BACK = "lockstep bootstrap PIPELINE";

    private KafkaFaults() {}

    static boolean brokerRestart(Run run) throws Exception {
        try (Job job = run.start()) {
            run.churn();
            topic(run).ownBroker().stop();
            topic(run).ownBroker().resume();
            job.awaitRecovery();
            return true;
        }
    }

    /** One under the running job, and one while it is down. */
    static boolean addedPartition(Run run) throws Exception {
        try (Job job = run.start()) {
            fillNewPartition(run);
            job.awaitRecovery();
        }
        fillNewPartition(run);
        return true;
    }

    /** Afterwards retention takes all that was read, up to the markers that follow the last record. That is no loss. */
    static boolean abortedTransaction(Run run) throws Exception {
        TopicFeed topic = topic(run);
        try (Job job = run.start()) {
            List<Step> neverHappened = run.history.rows().keySet().stream()
                    .map(id -> new Step(Long.MAX_VALUE, id, "99"))
                    .toList();
            topic.transact(neverHappened, producer -> {
                run.churn();
                job.awaitCheckpoint();
                producer.abortTransaction();
            });
            job.awaitInStep();
            topic.transact(run.history.burst(), KafkaProducer::commitTransaction);
            job.awaitInStep();
            job.awaitCheckpoint();
        }
        run.sync();
        topic.expire();
        return true;
    }

    /** The new topic is longer than the old, so that the job's offsets exist in it. */
    static boolean recreatedTopic(Run run) throws Exception {
        try (Job job = run.start()) {
            job.awaitCheckpoint();
            boolean running = run.random.nextBoolean();
            if (!running) {
                job.end();
            }
            topic(run).recreate();
            for (int burst = 0; burst < 8; burst++) {
                run.churn();
            }
            if (running) {
                job.awaitStop("Changes may be lost", WAY_BACK);
            }
        }
        return refuseAndReload(run, "was deleted and created again");
    }

    /** In the partitions that the job knows, or in one that was added while it was down. */
    static boolean lostOffsets(Run run) throws Exception {
        run.churn();
        run.sync();
        if (run.random.nextBoolean()) {
            fillNewPartition(run);
        } else {
            run.churn();
            run.feed.release();
        }
        topic(run).expire();
        return refuseAndReload(run, "retention");
    }

    private static boolean refuseAndReload(Run run, String cause) throws IOException {
        assertThat(run.command("run", "--until-caught-up").expect(Exit.FAILED).err())
                .contains(cause, WAY_BACK);
        run.writeCopy();
        run.complete("bootstrap");
        return true;
    }

    private static void fillNewPartition(Run run) throws Exception {
        topic(run).sendTo(topic(run).addPartition(), run.history.burst());
    }

    private static TopicFeed topic(Run run) {
        return (TopicFeed) run.feed;
    }
}
