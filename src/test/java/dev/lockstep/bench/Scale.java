package dev.lockstep.bench;

import dev.lockstep.bench.Options.Side;
import dev.lockstep.demo.events.Workload;
import java.io.IOException;

/** Lockstep with a small heap, once on a workload and once on ten times its events and keys. */
final class Scale {
    private static final String HEAP = "1g";

    private Scale() {}

    static void measure(Lab lab, Input input, Report report) throws IOException, InterruptedException {
        Workload workload = input.workload();
        Run small = Run.measure(lab, input, Side.LOCKSTEP, HEAP);
        try (Input tenfold = new Input(
                lab, new Workload(workload.table(), workload.shape(), 10 * workload.events(), workload.seed()))) {
            Run large = Run.measure(lab, tenfold, Side.LOCKSTEP, HEAP);
            report.row("Ten times the events and keys, with a 1 GB heap")
                    .text("Workload", Report.label(workload))
                    .figure("Events", workload.events(), 0)
                    .figure("Wall s", small.wallSeconds(), 1)
                    .figure("Wall s at 10x", large.wallSeconds(), 1)
                    .figure("Times as long", large.wallSeconds() / small.wallSeconds(), 1)
                    .figure("State bytes/key at 10x", large.stateBytesPerKey(), 0);
        }
    }
}
