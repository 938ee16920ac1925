package dev.lockstep.scan;

import dev.lockstep.model.Change;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Stamp;

/** One row of a scan that cannot be read. */
public final class BadRowException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient DeadLetter letter;

    public BadRowException(DeadLetter letter) {
        super(letter.origin() + ": " + letter.reason(), null, false, false);
        this.letter = letter;
    }

    /** Where the row's key is known, the earlier row stays: what cannot be read never counts as deleted. */
    public Change asChange(Stamp stamp) {
        return letter.key() == null
                ? new Change.Rejected(letter)
                : new Change.Unreadable(new RowKey(letter.key()), stamp, letter);
    }

    public DeadLetter letter() {
        return letter;
    }
}
