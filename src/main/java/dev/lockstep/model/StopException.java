package dev.lockstep.model;

import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;

/** A failure that no restart can mend. Flink gives up at once, the user sees the message and the exit code is 4. */
@ThrowableAnnotation(ThrowableType.NonRecoverableError)
public final class StopException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public StopException(String message) {
        super(message);
    }

    public StopException(String message, Throwable cause) {
        super(message, cause);
    }
}
