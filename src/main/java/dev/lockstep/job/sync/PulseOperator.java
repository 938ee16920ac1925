package dev.lockstep.job.sync;

import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.OldState;
import dev.lockstep.job.ledger.Pulse;
import dev.lockstep.job.ledger.RunRecord;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.StopException;
import dev.lockstep.model.Write;
import java.io.IOException;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the job's {@link Pulse} in the work-dir, and stops the job if another has taken over. It ignores its input: it
 * is an operator because on a cluster nothing else of ours lives as long as the job.
 */
final class PulseOperator extends AbstractStreamOperator<Write> implements OneInputStreamOperator<Write, Write> {
    private static final long serialVersionUID = 1L;

    private final Ledger ledger;
    private final String jobId;

    private transient NavigableMap<Long, Long> checkpointsBegan;
    private transient @Nullable ScheduledExecutorService timer;
    private transient Pulse pulse;
    private transient boolean cleaned;

    PulseOperator(Ledger ledger, String jobId) {
        this.ledger = ledger;
        this.jobId = jobId;
        setChainingStrategy(ChainingStrategy.ALWAYS);
    }

    @Override
    @Initializer
    @SuppressWarnings("FutureReturnValueIgnored") // The task reports its own failures.
    public void open() throws IOException {
        checkpointsBegan = new TreeMap<>();
        requireOwnership();
        pulse = ledger.pulse().orElse(new Pulse(jobId, 0, 0, 0, false));
        if (getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() == 0) {
            beat(pulse.checkpoint(), pulse.checkpointBegan(), false);
            // Not one of Flink's timers: those wait while the task waits for the index.
            timer = Executors.newSingleThreadScheduledExecutor(new ExecutorThreadFactory("lockstep-pulse"));
            long every = Ledger.PULSE_EVERY.toMillis();
            timer.scheduleWithFixedDelay(this::keepAlive, every, every, TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void processElement(StreamRecord<Write> element) {}

    @Override
    public void snapshotState(StateSnapshotContext context) {
        if (timer != null) {
            checkpointsBegan.put(context.getCheckpointId(), context.getCheckpointTimestamp());
        }
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) throws IOException {
        Long began = checkpointsBegan.get(checkpointId);
        checkpointsBegan.headMap(checkpointId, true).clear();
        if (began != null) {
            beat(checkpointId, began, false);
            if (!cleaned) {
                cleaned = true;
                OldState.clean(ledger.workDir(), jobId, Instant.ofEpochMilli(began));
            }
        }
    }

    @Override
    public synchronized void close() throws Exception {
        super.close();
        if (timer != null) {
            timer.shutdown();
            if (isOwner()) {
                beat(pulse.checkpoint(), pulse.checkpointBegan(), true);
            }
        }
    }

    private synchronized void keepAlive() {
        try {
            if (!pulse.ended()) {
                beat(pulse.checkpoint(), pulse.checkpointBegan(), false);
            }
        } catch (IOException | RuntimeException e) {
            getContainingTask().handleAsyncException("cannot write to the work-dir", e);
        }
    }

    private synchronized void beat(long checkpoint, long checkpointBegan, boolean ended) throws IOException {
        requireOwnership();
        pulse = new Pulse(jobId, System.currentTimeMillis(), checkpoint, checkpointBegan, ended);
        ledger.record(pulse);
    }

    private void requireOwnership() throws IOException {
        if (!isOwner()) {
            throw new StopException("another job has taken over work-dir "
                    + ledger.workDir().root() + ", or its state folder was removed");
        }
    }

    private boolean isOwner() throws IOException {
        return ledger.lastRun().map(RunRecord::jobId).equals(Optional.of(jobId));
    }
}
