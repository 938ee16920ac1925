package dev.lockstep.faults;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * What a seed stands for. Seeds go through the faults in turn, and each round gives a fault its next source.
 *
 * @param flags whether the index flags deleted documents, or removes them
 * @param flaky whether the index also fails some bulks throughout, under the other faults
 */
record Plan(int seed, Feed.Kind source, boolean flags, int parallelism, boolean flaky, List<Fault> faults) {
    static Plan of(int seed) {
        Random random = random(seed, "plan");
        List<Fault> all = List.of(Fault.values());
        int turn = Math.floorMod(seed - 1, all.size());
        Fault first = all.get(turn);
        Feed.Kind source = first.sources()
                .get(Math.floorMod(
                        (seed - 1) / all.size() + turn, first.sources().size()));
        List<Fault> faults = new ArrayList<>(List.of(first));
        boolean mixed = seed > all.size() && random.nextInt(3) == 0;
        if (mixed) {
            List<Fault> others = new ArrayList<>(all);
            others.removeIf(other -> other == first || !other.sources().contains(source));
            Collections.shuffle(others, random);
            faults.addAll(others.subList(0, random.nextInt(1, 3)));
        }
        return new Plan(seed, source, random.nextBoolean(), random.nextInt(1, 3), mixed, faults);
    }

    /** Neighbouring seeds would start {@link Random} alike. */
    static Random random(int seed, String purpose) {
        return new Random(Hashing.murmur3_128(seed).hashUnencodedChars(purpose).asLong());
    }

    @Override
    public String toString() {
        return "seed " + seed + ": " + source + ", " + (flags ? "flag" : "remove") + ", parallelism " + parallelism
                + (flaky ? ", flaky index, " : ", ") + faults;
    }
}
