package dev.lockstep.reconcile;

import dev.lockstep.config.Table;
import dev.lockstep.config.WorkDir;
import dev.lockstep.deadletter.DeadLetterWriter;
import dev.lockstep.deadletter.ReplayInbox;
import dev.lockstep.model.Change;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.KeyGroups;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.RowLookup;
import dev.lockstep.model.Write;
import dev.lockstep.reconcile.Decision.Outcome;
import java.io.IOException;
import java.util.BitSet;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** The one operator that decides: it holds the keyed state and applies the {@link Rules} to each change. */
@SuppressWarnings("serial") // The fields that are not transient are serializable; Flink checks it at submission.
public final class Reconciler extends AbstractStreamOperator<Write> implements OneInputStreamOperator<Change, Write> {
    /** A truncate reaches the key groups one by one; this lets a single sweep serve them all. */
    private static final long SWEEP_DELAY_MILLIS = 50;

    private final WorkDir workDir;
    private final Table table;
    private final RowLookup committedRows;
    private final Start start;

    private transient boolean restored;
    private transient Rules rules;
    private transient KeyStore keys;
    private transient GroupStore groups;
    private transient Counts counts;
    private transient DeadLetterWriter deadLetters;
    private transient ReplayInbox replayInbox;
    private transient BitSet partsCaughtUp;
    private transient int parts;
    private transient boolean sweepScheduled;
    private transient @Nullable Sweep sweep;

    public Reconciler(WorkDir workDir, Table table, RowLookup committedRows, Start start) {
        this.workDir = workDir;
        this.table = table;
        this.committedRows = committedRows;
        this.start = start;
    }

    @Override
    public void initializeState(StateInitializationContext context) {
        restored = context.isRestored();
    }

    @Override
    @Initializer
    public void open() throws IOException {
        CheckpointableKeyedStateBackend<RowKey> backend =
                (CheckpointableKeyedStateBackend<RowKey>) this.<RowKey>getKeyedStateBackend();
        rules = new Rules(table, start.layout(), committedRows);
        keys = new KeyStore(backend, getKeyedStateStore(), new WrittenKeys(restored));
        groups = new GroupStore(backend, getKeyedStateStore(), table.name(), start.generation());
        counts = new Counts(getRuntimeContext(), table.name());
        deadLetters = new DeadLetterWriter(workDir.deadLetters(table.name()));
        replayInbox = new ReplayInbox(workDir, table);
        partsCaughtUp = new BitSet();
        if (start.needsReplay(getRuntimeContext())) {
            groups.updateAll(group -> group.withReplaying(true));
        }
        scheduleSweep(0);
    }

    @Override
    public void processElement(StreamRecord<Change> element) throws IOException {
        Change change = element.getValue();
        if (change instanceof Change.OfRow row) {
            decide(row, groups.of(row.key()));
        } else if (change instanceof Change.Forced forced) {
            decide(forced.change(), groups.of(forced.key()).withReplaying(true));
        } else if (change instanceof Change.Truncate truncate) {
            truncate(truncate);
        } else if (change instanceof Change.CaughtUp caughtUp) {
            partCaughtUp(caughtUp);
        } else if (change instanceof Change.Rejected rejected) {
            counts.event(rejected.letter().time());
            counts.outcome(Outcome.DEAD_LETTER);
            deadLetters.add(rejected.letter());
        } else {
            counts.notice((Change.Notice) change);
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) throws IOException {
        replayInbox.forEachNew(this::replay);
        keys.flush();
        deadLetters.flush();
        counts.checkpoint();
    }

    @Override
    public void close() throws Exception {
        // The superclass disposes of RocksDB, whose memory and files would otherwise outlive each failover.
        IOUtils.closeAll(sweep, keys, committedRows, deadLetters == null ? null : deadLetters::discard, super::close);
    }

    private void decide(Change.OfRow row, GroupState group) throws IOException {
        counts.event(row.stamp().time());
        KeyState key = sweptState(row.key());
        apply(row.key(), key, rules.decide(row, key, group));
    }

    private void replay(Change change) throws IOException {
        // This job may run on an older pipeline file than the command that found the event readable.
        if (change instanceof Change.Rejected rejected && groups.range().contains(KeyGroups.of(rejected.key()))) {
            deadLetters.add(rejected.letter());
        }
        if (change instanceof Change.OfRow row && groups.range().contains(KeyGroups.of(row.key()))) {
            KeyState key = sweptState(row.key());
            GroupState group = groups.of(row.key());
            apply(
                    row.key(),
                    key,
                    rules.isNewer(row, key, group)
                            ? rules.decide(row, key, group)
                            : new Decision(Outcome.STALE, key, null));
        }
    }

    /** A key meets its truncates before its next change, so the result does not depend on how far the sweep is. */
    private KeyState sweptState(RowKey key) throws IOException {
        KeyState state = keys.get(key);
        Decision swept = rules.sweep(key, state, groups.of(key).truncates());
        if (swept == null) {
            return state;
        }
        apply(key, state, swept);
        return swept.state();
    }

    private void apply(RowKey key, KeyState old, Decision decision) throws IOException {
        keys.replace(key, old, decision.state());
        counts.outcome(decision.outcome());
        if (decision.write() != null) {
            output.collect(new StreamRecord<>(decision.write()));
        }
        if (decision.letter() != null) {
            deadLetters.add(decision.letter());
        }
    }

    private void truncate(Change.Truncate truncate) throws IOException {
        int number = KeyGroups.of(truncate.key());
        GroupState group = groups.get(number);
        groups.set(number, group.withTruncates(group.truncates().with(truncate.stamp())));
        scheduleSweep(SWEEP_DELAY_MILLIS);
    }

    /** Every group gets the message, and nothing comes between the copies, so the first group's stands for all. */
    private void partCaughtUp(Change.CaughtUp caughtUp) throws IOException {
        if (KeyGroups.of(caughtUp.key()) != groups.range().getStartKeyGroup()) {
            return;
        }
        partsCaughtUp.set(caughtUp.part());
        parts = Math.max(parts, caughtUp.parts());
        if (isInputCaughtUp()) {
            groups.updateAll(group -> group.withReplaying(false));
            reportIfCaughtUp();
        }
    }

    private boolean isInputCaughtUp() {
        return parts > 0 && partsCaughtUp.nextClearBit(0) >= parts;
    }

    private void reportIfCaughtUp() {
        if (isInputCaughtUp() && !groups.needsSweep()) {
            counts.caughtUp(groups.range().getNumberOfKeyGroups());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure in the callback fails the task.
    private void scheduleSweep(long delayMillis) {
        if (!sweepScheduled && groups.needsSweep()) {
            sweepScheduled = true;
            getProcessingTimeService().registerTimer(System.currentTimeMillis() + delayMillis, time -> sweepSlice());
        }
    }

    private void sweepSlice() throws IOException {
        sweepScheduled = false;
        Sweep running = sweep != null ? sweep : new Sweep(keys, groups);
        sweep = running;
        if (running.slice(this::sweptState)) {
            running.close();
            sweep = null;
            reportIfCaughtUp();
        }
        scheduleSweep(0);
    }
}
