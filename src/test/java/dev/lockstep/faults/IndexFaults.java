package dev.lockstep.faults;

import dev.lockstep.testing.FaultProxy;
import java.util.List;
import java.util.function.Predicate;

/** Faults of Elasticsearch that a running job has to wait out. */
final class IndexFaults {
    private static final int REFUSALS = 4;

    private IndexFaults() {}

    static boolean down(Run run) throws Exception {
        run.settings.impatientCheckpoints();
        try (Job job = run.start()) {
            long failed = job.checkpoints().at("/counts/failed").asLong();
            Gate.Hits hits = run.gate.spoilAll(FaultProxy.HANG_UP);
            run.churn();
            job.await(
                    "a checkpoint to expire",
                    () -> hits.any() && job.checkpoints().at("/counts/failed").asLong() > failed);
            run.churn();
            run.gate.heal();
            job.awaitRecovery();
            return hits.any();
        }
    }

    static boolean busyItems(Run run) throws Exception {
        return throughout(run, FaultProxy.Call::isBulk, run.gate.busyItems());
    }

    static boolean tooLarge(Run run) throws Exception {
        return throughout(run, call -> call.isBulk() && call.body().length > 400, FaultProxy.status(413));
    }

    static boolean unavailable(Run run) throws Exception {
        try (Job job = run.start()) {
            Gate.Hits hits = run.gate.spoilAll(FaultProxy.status(503));
            run.churn();
            job.await("refused bulks", () -> hits.calls().size() >= REFUSALS);
            run.churn();
            run.gate.heal();
            job.awaitRecovery();
            return hits.any();
        }
    }

    static boolean writeBlock(Run run) throws Exception {
        String block = run.random.nextBoolean() ? "write" : "read_only";
        try (Job job = run.start()) {
            setBlock(run, block, true);
            boolean blocked;
            try {
                long bulks = run.gate.bulks();
                run.churn();
                job.await("blocked bulks", () -> run.gate.bulks() >= bulks + REFUSALS);
                blocked = !run.indexed().equals(run.history.expected());
            } finally {
                setBlock(run, block, false);
            }
            job.awaitRecovery();
            return blocked;
        }
    }

    static boolean unanswered(Run run) throws Exception {
        try (Job job = run.start()) {
            Gate.Hits held = run.gate.holdNextBulk();
            job.awaitRecovery();
            return held.any();
        }
    }

    /** The job gives up on a bulk and goes on. Its rows change or go, and only then does it reach the index. */
    static boolean landsLate(Run run) throws Exception {
        List<String> ids = run.history.newKeys(20);
        try (Job job = run.start()) {
            job.awaitCheckpoint();
            Gate.Hits held = run.gate.holdNextBulk();
            run.feed.deliver(run.history.set(ids, "1"));
            job.awaitInStep();
            run.feed.deliver(ids.stream()
                    .map(id -> run.history.set(id, run.random.nextBoolean() ? null : "2"))
                    .toList());
            job.awaitInStep();
            job.awaitCheckpoint();
            return held.any() && held.calls().get(0).forward().status() == 200;
        }
    }

    /** The job has to keep up while the fault lasts. */
    private static boolean throughout(Run run, Predicate<FaultProxy.Call> chosen, FaultProxy.Fault how)
            throws Exception {
        try (Job job = run.start()) {
            Gate.Hits hits = run.gate.spoil(chosen, how);
            run.churn();
            job.awaitRecovery();
            run.gate.heal();
            return hits.any();
        }
    }

    private static void setBlock(Run run, String block, boolean on) {
        run.elasticsearch.put("/" + run.index + "/_settings", "{\"index.blocks." + block + "\":" + on + "}");
    }
}
