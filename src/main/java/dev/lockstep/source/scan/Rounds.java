package dev.lockstep.source.scan;

import static java.util.Objects.requireNonNull;

import dev.lockstep.model.Change;
import dev.lockstep.model.Stamp;
import dev.lockstep.source.scan.RoundState.Stage;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * The course of a {@link RoundSource} from one restore to the next. Readers overtake each other, so a stage is handed
 * out only once a checkpoint has completed that was begun in it. Flink asks the enumerator for its state before it
 * sends the barriers; whatever had been reported as emitted by then is ahead of them, and so is applied.
 */
final class Rounds<R> {
    /** Runs work on another thread, and then the callback on this one. */
    interface Background {
        <T> void run(Callable<T> work, BiConsumer<T, @Nullable Throwable> then);
    }

    private enum CatchingUp {
        BEHIND,
        IN_LAST_ROUND,
        DUE,
        SENT
    }

    private record Snapshot<R>(RoundState<R> state, long step) {}

    private final RoundPlanner<R> planner;
    private final Background background;
    private final NavigableMap<Long, Snapshot<R>> pending = new TreeMap<>();
    private final Set<String> finished;
    private final Queue<Piece<Change>> waiting = new ArrayDeque<>();
    private final Map<String, Piece<Change>> running = new HashMap<>();
    private Snapshot<R> committed;
    private R round;
    private Stage stage;
    private long step;
    private boolean listed;
    private boolean expired;
    private boolean planning;
    private boolean resting;
    private CatchingUp catchingUp = CatchingUp.BEHIND;

    Rounds(RoundPlanner<R> planner, RoundState<R> restored, Background background) {
        this.planner = planner;
        this.background = background;
        this.committed = new Snapshot<>(restored, step);
        this.round = restored.round();
        this.stage = restored.stage();
        this.finished = new HashSet<>(restored.finished());
    }

    RoundState<R> snapshot(long checkpointId) {
        RoundState<R> state = new RoundState<>(round, stage, Set.copyOf(finished));
        pending.put(checkpointId, new Snapshot<>(state, step));
        return state;
    }

    void completed(long checkpointId) {
        committed = pending.getOrDefault(checkpointId, committed);
        pending.headMap(checkpointId, true).clear();
        resting = false;
    }

    RoundState<R> committed() {
        return committed.state();
    }

    /** The next thing that a reader may do now. */
    @Nullable
    Assignment<Change> take() {
        if (!isCommitted()) {
            return null;
        }
        if (catchingUp == CatchingUp.DUE) {
            catchingUp = CatchingUp.SENT;
            return assignment(Markers.of("caught up", out -> Change.caughtUp(0, 1, out)));
        }
        if (waiting.isEmpty()) {
            return null;
        }
        Assignment<Change> next = assignment(waiting.remove());
        running.put(next.splitId(), next.piece());
        return next;
    }

    void ended(PieceEnded event) {
        Piece<Change> piece = running.remove(event.splitId());
        if (piece != null && event.expired()) {
            expired = true;
            waiting.clear();
        } else if (piece != null) {
            finished.add(piece.name());
        }
    }

    /** Moves on as far as is possible without a reader. */
    void advance() {
        while (!planning && !resting && waiting.isEmpty() && running.isEmpty()) {
            R current = round;
            if (expired) {
                plan(() -> planner.insteadOf(current), this::begin);
            } else if (stage == Stage.DONE) {
                plan(() -> planner.after(current), this::beginOrRest);
            } else if (listed) {
                endStage();
            } else if (stage == Stage.READING) {
                plan(() -> planner.pieces(current), this::list);
            } else {
                Stamp stamp = requireNonNull(planner.truncate(current));
                list(List.of(Markers.of("truncate", out -> Change.truncate(stamp, out))));
            }
        }
    }

    private <T> void plan(Callable<T> work, Consumer<T> then) {
        planning = true;
        background.run(work, (result, failure) -> {
            planning = false;
            if (failure == null) {
                then.accept(result);
            } else if (failure instanceof RoundExpiredException && stage == Stage.READING && !expired) {
                expired = true;
            } else if (isCommitted()) {
                throw new FlinkRuntimeException(failure);
            } else {
                // Failing now would undo the end of the last round. The next try comes after a checkpoint.
                resting = true;
            }
        });
    }

    private void beginOrRest(Optional<R> next) {
        if (next.isPresent()) {
            begin(next.get());
            return;
        }
        resting = true;
        if (catchingUp != CatchingUp.SENT) {
            catchingUp = CatchingUp.DUE;
        }
    }

    private void begin(R next) {
        round = next;
        enter(Stage.READING);
        if (catchingUp == CatchingUp.BEHIND || catchingUp == CatchingUp.IN_LAST_ROUND) {
            catchingUp = planner.reachesPresent(next) ? CatchingUp.IN_LAST_ROUND : CatchingUp.BEHIND;
        }
    }

    private void list(List<Piece<Change>> pieces) {
        listed = true;
        pieces.stream().filter(piece -> !finished.contains(piece.name())).forEach(waiting::add);
    }

    private void endStage() {
        if (!isCommitted()) {
            // Without pieces, rounds would follow each other as fast as they are planned.
            resting = true;
        } else if (stage == Stage.READING && planner.truncate(round) != null) {
            enter(Stage.TRUNCATING);
        } else {
            enter(Stage.DONE);
            if (catchingUp == CatchingUp.IN_LAST_ROUND) {
                catchingUp = CatchingUp.DUE;
            }
        }
    }

    private void enter(Stage next) {
        stage = next;
        step++;
        finished.clear();
        listed = false;
        expired = false;
    }

    private boolean isCommitted() {
        return committed.step() == step;
    }

    private static Assignment<Change> assignment(Piece<Change> piece) {
        return new Assignment<>(UUID.randomUUID().toString(), piece);
    }
}
