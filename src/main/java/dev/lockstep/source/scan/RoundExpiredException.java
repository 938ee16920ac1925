package dev.lockstep.source.scan;

import java.io.IOException;

/** The round can no longer be read, and {@link RoundPlanner#insteadOf} has to replace it. */
public final class RoundExpiredException extends IOException {
    private static final long serialVersionUID = 1L;

    public RoundExpiredException(String message) {
        super(message);
    }

    public RoundExpiredException(String message, Throwable cause) {
        super(message, cause);
    }
}
