package dev.lockstep.cli;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jline.utils.Signals;

/** Ctrl-C or SIGTERM. A shutdown hook would come too late: Flink's own hooks delete its files meanwhile. */
final class StopRequest implements AutoCloseable {
    private final AtomicBoolean made = new AtomicBoolean();
    private final Object interrupt = Signals.register("INT", this::signalled);
    private final Object terminate = Signals.register("TERM", this::signalled);

    boolean isMade() {
        return made.get();
    }

    private void signalled() {
        if (made.getAndSet(true)) {
            System.exit(Exit.FAILED);
        }
    }

    @Override
    public void close() {
        Signals.unregister("INT", interrupt);
        Signals.unregister("TERM", terminate);
    }
}
