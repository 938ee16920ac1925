package dev.lockstep.model;

/** A mistake in the command or the pipeline file. The message says what to change; the exit code is 2. */
public class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message);
    }

    public UsageException(String message, Throwable cause) {
        super(message, cause);
    }
}
