package dev.lockstep.scan;

import dev.lockstep.model.DeadLetter;

/** One row of a scan that cannot be read. */
public final class BadRowException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient DeadLetter letter;

    public BadRowException(DeadLetter letter) {
        super(letter.origin() + ": " + letter.reason(), null, false, false);
        this.letter = letter;
    }

    public DeadLetter letter() {
        return letter;
    }
}
