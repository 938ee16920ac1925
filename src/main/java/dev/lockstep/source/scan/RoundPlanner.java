package dev.lockstep.source.scan;

import dev.lockstep.model.Change;
import dev.lockstep.model.Stamp;
import dev.lockstep.model.WireFormat;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says what a {@link RoundSource} reads. It runs in the job manager. The methods that throw may block: they are called
 * on one worker thread, and their results may be discarded, so they keep no progress of their own. A failure restarts
 * the job; a {@link dev.lockstep.model.StopException} ends it.
 *
 * @param <R> an immutable description of a round, with all that the later ones need to know. Checkpoints hold it
 */
public interface RoundPlanner<R> extends Serializable, Closeable {
    WireFormat<R> format();

    /** What counts as already applied in a job without state. It is only ever given to {@link #after}. */
    R beginning();

    /** The next round. When there is none yet, it is asked again after each checkpoint. */
    Optional<R> after(R finished) throws IOException;

    /** The round's pieces. It is asked again after a restore, and may throw {@link RoundExpiredException}. */
    List<Piece<Change>> pieces(R round) throws IOException;

    /** The stamp of the truncate that ends a full scan; null for other rounds. */
    @Nullable
    Stamp truncate(R round);

    /** Whether the round holds all that the source had when it was planned. */
    boolean reachesPresent(R round);

    /** What to read when a piece has thrown {@link RoundExpiredException}. Part of that round may be applied. */
    default R insteadOf(R expired) throws IOException {
        throw new IllegalStateException("the rounds of this source do not expire");
    }

    @Override
    default void close() throws IOException {}
}
