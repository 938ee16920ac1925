package dev.lockstep.index;

import static dev.lockstep.config.IndexSettings.OnDelete.FLAG;
import static dev.lockstep.index.TestIndex.delete;
import static dev.lockstep.index.TestIndex.upsert;
import static dev.lockstep.index.TestIndex.upserts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lockstep.model.StopException;
import dev.lockstep.testing.FaultProxy;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FaultsIT {
    @AutoClose
    private final FaultProxy proxy = new FaultProxy(Servers.elasticsearch());

    @AutoClose
    private final TestIndex index = new TestIndex(proxy.url(), FLAG);

    FaultsIT() throws IOException {}

    @Test
    void passingFaultsLoseNothing() throws IOException {
        proxy.onNextBulks(
                FaultProxy.HANG_UP,
                FaultProxy.status(429),
                FaultProxy.items(item -> item % 4 != 0, 429, "es_rejected_execution_exception"),
                FaultProxy.status(503),
                FaultProxy.status(200),
                FaultProxy.items(item -> item % 2 == 0, 503, "unavailable_shards_exception"),
                FaultProxy.ANSWER_LOST);
        index.write(upserts(100, "v"));

        assertThat(proxy.hasUnusedFaults()).isFalse();
        assertThat(index.values()).hasSize(100);
        assertThat(index.rejected).isEmpty();
    }

    @Test
    void aBulkThatIsNeverAnsweredIsReportedAndSentAgain() throws Exception {
        List<Throwable> failures = new CopyOnWriteArrayList<>();
        Sender sender = new Sender("test", new ReentrantLock(), batch -> index.write(upsert("a", "1")), failures::add);
        sender.start();
        proxy.onNextBulks(FaultProxy.NEVER_ANSWERED);
        sender.add(upsert("a", "1"));
        await().atMost(Duration.ofSeconds(60)).until(() -> index.stalledMillis.get() > 0);
        sender.flush();
        assertThat(index.values()).containsOnly(entry("a", "1"));

        proxy.always(FaultProxy.HANG_UP);
        sender.add(upsert("a", "1"));
        await().atMost(Duration.ofSeconds(60)).until(() -> index.stalledMillis.get() > 0);
        sender.stop();
        assertThat(failures).as("a cancelled task has not failed").isEmpty();
    }

    @Test
    void aBulkThatLandsLateChangesNothing() throws IOException {
        List<FaultProxy.Call> late = new CopyOnWriteArrayList<>();
        index.write(upsert("back", "1"));
        proxy.onNextBulks(FaultProxy.heldBack(late::add));
        index.write(upsert("updated", "old"), upsert("deleted", "old"), delete("back"));
        index.write(upsert("updated", "new"), delete("deleted"), upsert("back", "2"));

        assertThat(late.get(0).forward().ok().findValuesAsText("status")).containsExactly("409", "409", "409");
        assertThat(index.values()).containsOnly(entry("updated", "new"), entry("back", "2"));
    }

    @Test
    void aBulkThatIsTooLargeIsSplitDownToTheDocumentAtFault() throws IOException {
        proxy.always(FaultProxy.tooLargeAbove(5000));
        index.write(upserts(100, "v"));
        index.write(upsert("before", "v"), upsert("huge", "x".repeat(6000)), upsert("after", "v"));

        assertThat(index.values()).hasSize(102);
        assertThat(index.rejected)
                .singleElement()
                .satisfies(letter -> assertThat(letter.key()).asString().isEqualTo("huge"));
    }

    @Test
    void aPartialSearchResultIsAnError() throws IOException {
        index.write(upserts(60, "v"));
        List<Consumer<ObjectNode>> spoilers = List.of(
                page -> page.put("timed_out", true),
                page -> page.withObjectProperty("_shards").put("failed", 1),
                page -> page.withObjectProperty("hits").remove("hits"));
        for (Consumer<ObjectNode> spoiler : spoilers) {
            proxy.always(call -> {
                Http.Reply reply = call.forward();
                if (call.path().startsWith("/_search")) {
                    spoiler.accept((ObjectNode) reply.body());
                }
                return reply;
            });
            assertThatThrownBy(index::rows).isInstanceOf(StopException.class).hasMessageContaining("only a part");
        }
    }
}
