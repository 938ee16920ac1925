package dev.lockstep.faults;

/** The exit codes that Lockstep promises. */
final class Exit {
    static final int DONE = 0;
    static final int DIFFERENCES = 1;
    static final int DEAD_LETTERS = 3;
    static final int FAILED = 4;

    private Exit() {}
}
