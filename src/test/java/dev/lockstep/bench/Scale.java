package dev.lockstep.bench;

import dev.lockstep.bench.Options.Side;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.demo.events.Workload;
import java.io.IOException;

/** Lockstep with a small heap, once on a workload and once on ten times its events and keys. */
final class Scale {
    private static final String HEAP = "1g";

    private Scale() {}

    static void measure(Lab lab, Report report) throws IOException, InterruptedException {
        int events = lab.options().scaleEvents;
        Run small = load(lab, events);
        Run large = load(lab, 10 * events);
        report.row("Ten times the events and keys, with a 1 GB heap")
                .figure("SKU events", events, 0)
                .figure("Wall s", small.wallSeconds(), 1)
                .figure("Wall s at 10x", large.wallSeconds(), 1)
                .figure("Times as long", large.wallSeconds() / small.wallSeconds(), 1)
                .figure("State bytes/key at 10x", large.stateBytesPerKey(), 0);
    }

    private static Run load(Lab lab, int events) throws IOException, InterruptedException {
        try (Input input = new Input(lab, new Workload(SampleTable.SKU, Workload.Shape.LOAD, events, lab.seed()))) {
            return Run.measure(lab, input, Side.LOCKSTEP, HEAP);
        }
    }
}
