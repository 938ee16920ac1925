package dev.lockstep.faults;

import dev.lockstep.cli.Lockstep;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** Lockstep in a process that ends with the harness. Left behind, it would wait for its index for ever. */
public final class Victim {
    private Victim() {}

    /** The first argument is the main class that this one stands before. */
    public static void main(String[] arguments) {
        Thread watchdog = new Thread(Victim::haltAtEndOfInput);
        watchdog.setDaemon(true);
        watchdog.start();
        Lockstep.main(Arrays.copyOfRange(arguments, 1, arguments.length));
    }

    private static void haltAtEndOfInput() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Runtime.getRuntime().halt(Exit.FAILED);
        }
    }
}
