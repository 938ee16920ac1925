package dev.lockstep.faults;

import dev.lockstep.testing.FaultProxy;
import dev.lockstep.testing.FaultProxy.Call;
import dev.lockstep.testing.Http;
import dev.lockstep.testing.Servers;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** Stands between Lockstep and Elasticsearch, plays one fault at a time, and keeps the requests that met it. */
final class Gate implements Closeable {
    private final FaultProxy proxy = new FaultProxy(Servers.elasticsearch());
    private final AtomicLong bulks = new AtomicLong();
    private final Random random;
    private final boolean flaky;
    private volatile FaultProxy.Fault fault = this::usual;

    record Hits(List<Call> calls) {
        boolean any() {
            return !calls.isEmpty();
        }
    }

    Gate(Plan plan) throws IOException {
        random = Plan.random(plan.seed(), "gate");
        flaky = plan.flaky();
        proxy.always(call -> {
            bulks.addAndGet(call.isBulk() ? 1 : 0);
            return fault.answer(call);
        });
    }

    String url() {
        return proxy.url();
    }

    long bulks() {
        return bulks.get();
    }

    void heal() {
        fault = this::usual;
    }

    Hits spoil(Predicate<Call> chosen, FaultProxy.Fault how) {
        Hits hits = new Hits(new CopyOnWriteArrayList<>());
        fault = call -> {
            if (!chosen.test(call)) {
                return usual(call);
            }
            hits.calls().add(call);
            return how.answer(call);
        };
        return hits;
    }

    Hits spoilAll(FaultProxy.Fault how) {
        return spoil(call -> true, how);
    }

    /** Bulks are carried out and never answered. One counts once it has landed. */
    Hits landUnanswered() {
        Hits landed = new Hits(new CopyOnWriteArrayList<>());
        spoil(Call::isBulk, call -> {
            call.forward();
            landed.calls().add(call);
            return FaultProxy.NEVER_ANSWERED.answer(call);
        });
        return landed;
    }

    /** The next bulk is neither carried out nor answered. */
    Hits holdNextBulk() {
        AtomicBoolean held = new AtomicBoolean();
        return spoil(call -> call.isBulk() && !held.getAndSet(true), FaultProxy.NEVER_ANSWERED);
    }

    /** A third of a bulk's items, and other ones each time. */
    FaultProxy.Fault busyItems() {
        return call -> {
            int offset = random.nextInt(3);
            return FaultProxy.items(item -> item % 3 == offset, 429, "es_rejected_execution_exception")
                    .answer(call);
        };
    }

    private Http.Reply usual(Call call) throws IOException, InterruptedException {
        List<FaultProxy.Fault> hiccups = List.of(FaultProxy.status(503), FaultProxy.ANSWER_LOST, busyItems());
        int pick = flaky && call.isBulk() ? random.nextInt(10) : hiccups.size();
        return pick < hiccups.size() ? hiccups.get(pick).answer(call) : call.forward();
    }

    @Override
    public void close() {
        proxy.close();
    }
}
