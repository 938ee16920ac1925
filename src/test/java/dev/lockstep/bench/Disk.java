package dev.lockstep.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;

final class Disk {
    private Disk() {}

    /** Writes out what earlier runs left in the page cache. Elasticsearch's own syncs would else queue behind it. */
    static void settle() throws IOException {
        assertThat(new ProcessBuilder("sync").start().onExit().join().exitValue())
                .isZero();
    }
}
