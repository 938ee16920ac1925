package dev.lockstep.demo.events;

import dev.lockstep.demo.events.Step.Operation;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table's made-up history. The same seed gives the same one.
 *
 * @param events the length of the log, without tombstones and duplicates
 * @param start the time of the first event; each next one is a millisecond later
 */
public record Workload(SampleTable table, Shape shape, int events, long seed, Instant start) {
    public enum Shape {
        /** Every event is a new key. */
        LOAD,
        /** A quarter are inserts. The rest hit earlier keys, with a skew; of those 25% change nothing and 5% delete. */
        CHURN,
        /** Churn, delivered with duplicates and late events. Only a spelling with log positions can set it right. */
        DISORDERED_CHURN
    }

    public Workload(SampleTable table, Shape shape, int events, long seed) {
        this(table, shape, events, seed, Instant.parse("2024-06-01T02:00:00Z"));
    }

    public List<@Nullable String> row(int key, int revision) {
        return table.row(seed, key, revision);
    }

    /** What the history leaves behind. */
    public Outcome outcome() {
        return play(step -> {});
    }

    /** Gives every step in the order of delivery. */
    public Outcome play(Consumer<Step> out) {
        if (shape != Shape.DISORDERED_CHURN) {
            return playInOrder(out);
        }
        Disorder disorder = new Disorder(seed + 1, out);
        Outcome outcome = playInOrder(disorder);
        disorder.finish();
        return outcome;
    }

    private Outcome playInOrder(Consumer<Step> out) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] revisions = new int[events];
        int[] present = new int[events];
        BitSet deleted = new BitSet();
        int presentCount = 0;
        int keys = 0;
        for (int sequence = 0; sequence < events; sequence++) {
            if (shape == Shape.LOAD || presentCount == 0 || random.nextInt(4) == 0) {
                present[presentCount++] = keys;
                out.accept(new Step(sequence, Operation.INSERT, keys++, 0, 0));
                continue;
            }
            // Half of the hits go to an eighth of the keys.
            double uniform = random.nextDouble();
            int slot = (int) (uniform * uniform * uniform * presentCount);
            int key = present[slot];
            int before = revisions[key];
            int percentile = random.nextInt(100);
            if (percentile < 5) {
                present[slot] = present[--presentCount];
                deleted.set(key);
            } else if (percentile >= 30) {
                revisions[key]++;
            }
            Operation operation = deleted.get(key) ? Operation.DELETE : Operation.UPDATE;
            out.accept(new Step(sequence, operation, key, before, revisions[key]));
        }
        return new Outcome(this, keys, revisions, deleted);
    }
}
