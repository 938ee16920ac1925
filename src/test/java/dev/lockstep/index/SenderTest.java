package dev.lockstep.index;

import static dev.lockstep.index.TestIndex.upsert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.flink.api.common.JobID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SenderTest {
    private final ReentrantLock turn = new ReentrantLock(true);
    private final CountDownLatch indexAnswers = new CountDownLatch(1);
    private final List<Integer> batchSizes = new CopyOnWriteArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private final Sender first = new Sender("first", turn, this::deliver, failures::add);
    private final Sender second = new Sender("second", turn, this::deliver, failures::add);

    @BeforeEach
    void start() {
        first.start();
        second.start();
    }

    @AfterEach
    void stop() throws InterruptedException {
        indexAnswers.countDown();
        first.stop();
        second.stop();
        assertThat(failures).isEmpty();
    }

    @Test
    void aSmallBatchWaitsForItsTurnAndGrowsMeanwhile() throws Exception {
        first.add(upsert("a", "1"));
        await().until(() -> batchSizes.size() == 1);
        second.add(upsert("b", "1"));
        await().until(turn::hasQueuedThreads);
        second.add(upsert("c", "1"));
        assertThat(batchSizes).containsExactly(1);

        indexAnswers.countDown();
        second.flush();

        assertThat(batchSizes).containsExactly(1, 2);
    }

    @Test
    void aLargeBatchHoldsNoOtherBack() throws Exception {
        first.add(upsert("a", "x".repeat(2 << 20)));
        await().until(() -> batchSizes.size() == 1);
        second.add(upsert("b", "1"));

        await().untilAsserted(() -> assertThat(batchSizes).containsExactly(1, 1));
    }

    @Test
    void onlyTwoSubtasksOfOneTableShareATurn() {
        JobID job = new JobID();

        assertThat(Turns.of(job, "items", 0))
                .isSameAs(Turns.of(job, "items", 1))
                .isNotSameAs(Turns.of(job, "items", 2))
                .isNotSameAs(Turns.of(job, "orders", 0))
                .isNotSameAs(Turns.of(new JobID(), "items", 0));
    }

    private void deliver(Waiting batch) {
        batchSizes.add(batch.edits().size());
        Uninterruptibles.awaitUninterruptibly(indexAnswers);
    }
}
