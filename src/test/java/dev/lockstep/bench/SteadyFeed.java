package dev.lockstep.bench;

import dev.lockstep.demo.Topic;
import dev.lockstep.demo.events.EventWriter;
import dev.lockstep.demo.events.Spelling;
import dev.lockstep.demo.events.Step;
import dev.lockstep.demo.events.Workload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Sends a workload at a steady rate. After the first third, some of its inserts are probes. */
final class SteadyFeed {
    private static final int PROBES_PER_SECOND = 40;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private final Workload workload;
    private final int rate;
    private final Topic topic;
    private final EventWriter writer;
    private final BitSet changedLater = new BitSet();
    private final Iterator<Step> steps;

    SteadyFeed(Workload workload, int rate, Topic topic) {
        this.workload = workload;
        this.rate = rate;
        this.topic = topic;
        writer = new EventWriter(workload, Spelling.DEBEZIUM);
        List<Step> all = new ArrayList<>();
        workload.play(all::add);
        all.stream()
                .filter(step -> step.operation() != Step.Operation.INSERT)
                .forEach(step -> changedLater.set(step.key()));
        steps = all.iterator();
    }

    /** Sends events up to the first probe, whose arrival shows that the job has started. */
    void begin(Probes probes) {
        while (!probes.arePending()) {
            Step step = steps.next();
            send(step);
            probe(step, probes, System.nanoTime());
        }
    }

    void sendRest(Probes probes) {
        long start = System.nanoTime();
        long nextProbe = start;
        for (long sent = 0; steps.hasNext(); sent++) {
            Step step = steps.next();
            // Delays count from when an event was due, so a feed that falls behind hides nothing.
            long due = start + sent * NANOS_PER_SECOND / rate;
            while (System.nanoTime() < due) {
                LockSupport.parkNanos(1_000_000);
            }
            send(step);
            if (step.sequence() >= workload.events() / 3 && due >= nextProbe && probe(step, probes, due)) {
                nextProbe = due + NANOS_PER_SECOND / PROBES_PER_SECOND;
            }
        }
    }

    private void send(Step step) {
        writer.write(
                step, System.currentTimeMillis(), (key, value) -> topic.send(step.partition(Lab.WIDTH), key, value));
    }

    /** Only a document that comes once and stays can be timed by its presence. */
    private boolean probe(Step step, Probes probes, long sentNanos) {
        List<String> row = workload.row(step.key(), step.after());
        boolean suitable = !changedLater.get(step.key()) && workload.table().passesFilter(row);
        if (suitable) {
            probes.expect(row.get(0), sentNanos);
        }
        return suitable;
    }
}
