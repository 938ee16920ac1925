package dev.lockstep.cli;

/** The exit codes. */
final class Exit {
    static final int DONE = 0;
    static final int DIFFERENCES = 1;
    static final int USAGE = 2;
    static final int DEAD_LETTERS = 3;
    static final int FAILED = 4;

    private Exit() {}
}
