package dev.lockstep.model;

/** An event, row or value that cannot be read. The message names the cause and never quotes row contents. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadInputException(String message) {
        super(message, null, false, false);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
