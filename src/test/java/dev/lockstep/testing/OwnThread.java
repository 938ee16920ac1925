package dev.lockstep.testing;

/** An executor for long tasks. On two cores the common pool has one thread, and waits for processes and HTTP need it. */
public final class OwnThread {
    private OwnThread() {}

    public static void execute(Runnable task) {
        Thread.ofPlatform().daemon().start(task);
    }
}
