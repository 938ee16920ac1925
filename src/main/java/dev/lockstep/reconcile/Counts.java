package dev.lockstep.reconcile;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Change;
import dev.lockstep.model.Metric;
import dev.lockstep.model.Tally;
import dev.lockstep.reconcile.Decision.Outcome;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one reconciler reports. */
final class Counts {
    private static final Logger LOG = LoggerFactory.getLogger(Counts.class);

    private final RuntimeContext context;
    private final String table;
    private final Map<Outcome, Tally> outcomes = new EnumMap<>(Outcome.class);
    private final Tally events;
    private final Tally lag;
    private final Tally unlistedFields;
    private final Tally caughtUp;
    private final Set<Change.Notice> notices = new HashSet<>();
    private boolean idle;

    Counts(RuntimeContext context, String table) {
        this.context = context;
        this.table = table;
        outcomes.put(Outcome.STALE, new Tally(context, table, Metric.STALE));
        outcomes.put(Outcome.UNCHANGED, new Tally(context, table, Metric.UNCHANGED));
        outcomes.put(Outcome.UPSERT, new Tally(context, table, Metric.UPSERTS));
        outcomes.put(Outcome.DELETE, new Tally(context, table, Metric.DELETES));
        outcomes.put(Outcome.DEAD_LETTER, new Tally(context, table, Metric.DEAD_LETTERS));
        events = new Tally(context, table, Metric.EVENTS);
        lag = new Tally(context, table, Metric.SOURCE_LAG);
        unlistedFields = new Tally(context, table, Metric.UNLISTED_FIELDS);
        caughtUp = new Tally(context, table, Metric.CAUGHT_UP);
    }

    void event(long sourceTime) {
        events.add(1);
        idle = false;
        lag.set(Math.max(0, System.currentTimeMillis() - sourceTime));
    }

    void outcome(Outcome outcome) {
        requireNonNull(outcomes.get(outcome)).add(1);
    }

    /** Without events there is no lag, whatever the last one had. */
    void checkpoint() {
        if (idle) {
            lag.set(0);
        }
        idle = true;
    }

    void caughtUp(int keyGroups) {
        caughtUp.set(keyGroups);
    }

    void notice(Change.Notice notice) {
        if (!notices.add(notice)) {
            return;
        }
        String message = table + ": " + notice.text();
        LOG.warn(message);
        if (context.getAccumulator(Metric.NOTICE + message) == null) {
            context.addAccumulator(Metric.NOTICE + message, new LongCounter());
        }
        unlistedFields.add(notice.kind() == Change.Notice.Kind.UNLISTED_FIELD ? 1 : 0);
    }
}
