package dev.lockstep.source.scan;

import dev.lockstep.model.Change;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.jspecify.annotations.Nullable;

/** Connects {@link Rounds} to Flink's readers, checkpoints and failovers. All of it runs on the coordinator's thread. */
final class RoundEnumerator<R> implements SplitEnumerator<Assignment<Change>, RoundState<R>> {
    private final SplitEnumeratorContext<Assignment<Change>> context;
    private final RoundPlanner<R> planner;
    private final Set<Integer> idle = new LinkedHashSet<>();
    private Rounds<R> rounds;

    RoundEnumerator(
            SplitEnumeratorContext<Assignment<Change>> context, RoundPlanner<R> planner, RoundState<R> restored) {
        this.context = context;
        this.planner = planner;
        this.rounds = new Rounds<>(planner, restored, this::inBackground);
    }

    @Override
    public void start() {}

    @Override
    public void addReader(int subtask) {}

    @Override
    public void handleSplitRequest(int subtask, @Nullable String host) {
        idle.add(subtask);
        advance();
    }

    @Override
    public void handleSourceEvent(int subtask, SourceEvent event) {
        rounds.ended((PieceEnded) event);
        advance();
    }

    /**
     * Flink takes the readers and all that follows them back to the last checkpoint, but not this enumerator. The
     * assignments that it returns are not enough: whole stages may have ended since.
     */
    @Override
    public void addSplitsBack(List<Assignment<Change>> assignments, int subtask) {
        idle.remove(subtask);
        rounds = new Rounds<>(planner, rounds.committed(), this::inBackground);
    }

    @Override
    public RoundState<R> snapshotState(long checkpointId) {
        return rounds.snapshot(checkpointId);
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) {
        rounds.completed(checkpointId);
        advance();
    }

    @Override
    public void close() throws IOException {
        planner.close();
    }

    private void advance() {
        rounds.advance();
        idle.retainAll(context.registeredReaders().keySet());
        idle.removeIf(subtask -> {
            Assignment<Change> next = rounds.take();
            if (next != null) {
                context.assignSplit(next, subtask);
            }
            return next != null;
        });
    }

    private <T> void inBackground(Callable<T> work, BiConsumer<T, @Nullable Throwable> then) {
        Rounds<R> asking = rounds;
        context.callAsync(work, (result, failure) -> {
            if (asking == rounds) {
                then.accept(result, failure);
                advance();
            }
        });
    }
}
