package dev.lockstep.faults;

import com.google.common.collect.Maps;
import dev.lockstep.testing.CliProcess;
import java.util.List;

/** A killed job leaves the index ahead of state, and the replay meets the way back before the way there. */
final class Replays {
    private static final int ROWS = 16;

    private Replays() {}

    static boolean changeAndBack(Run run) throws Exception {
        List<String> ids = run.history.newKeys(ROWS);
        run.feed.deliver(run.history.set(ids, "1"));
        run.sync();
        boolean lost = loseRunThatWrites(run, ids);
        run.feed.deliverAhead(run.history.set(ids, "1"));
        return lost;
    }

    /** Some of the keys were deleted before, and some go by leaving the filter. State has no row for any. */
    static boolean insertAndDelete(Run run) throws Exception {
        List<String> ids = run.history.newKeys(ROWS);
        run.feed.deliver(run.history.set(ids.subList(0, ROWS / 2), null));
        run.churn();
        run.sync();
        boolean lost = loseRunThatWrites(run, ids);
        run.feed.deliverAhead(ids.stream()
                .map(id -> run.history.set(id, run.random.nextBoolean() ? null : History.FILTERED))
                .toList());
        return lost;
    }

    /** No checkpoint can complete, because no bulk is answered. */
    private static boolean loseRunThatWrites(Run run, List<String> ids) throws Exception {
        run.feed.deliver(run.history.set(ids, "2"));
        run.feed.release();
        Gate.Hits landed = run.gate.landUnanswered();
        try (CliProcess job = run.spawn("run")) {
            return Kills.killWhen(run, job, landed::any)
                    && Maps.filterKeys(run.indexed(), ids::contains).containsValue("2");
        } finally {
            run.gate.heal();
        }
    }
}
