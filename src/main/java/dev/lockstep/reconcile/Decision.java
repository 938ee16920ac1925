package dev.lockstep.reconcile;

import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Write;
import org.jspecify.annotations.Nullable;

/**
 * What one change comes to.
 *
 * @param state the key's state afterwards; the very same object when it has not changed
 */
record Decision(
        Outcome outcome,
        KeyState state,
        @Nullable Write write,
        @Nullable DeadLetter letter) {
    enum Outcome {
        STALE,
        UNCHANGED,
        UPSERT,
        DELETE,
        DEAD_LETTER
    }

    Decision(Outcome outcome, KeyState state, @Nullable Write write) {
        this(outcome, state, write, null);
    }
}
