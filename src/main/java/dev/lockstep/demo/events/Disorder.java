package dev.lockstep.demo.events;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Delivers 3% of the steps late, and another 3% a second time. */
final class Disorder implements Consumer<Step> {
    private static final int MAX_WAITING = 20;

    private final SplittableRandom random;
    private final Consumer<Step> out;
    private final List<Step> waiting = new ArrayList<>();

    Disorder(long seed, Consumer<Step> out) {
        this.random = new SplittableRandom(seed);
        this.out = out;
    }

    @Override
    public void accept(Step step) {
        int percentile = random.nextInt(100);
        if (percentile >= 3) {
            out.accept(step);
        }
        if (percentile < 6) {
            waiting.add(step);
        }
        if (waiting.size() > MAX_WAITING) {
            out.accept(waiting.remove(random.nextInt(waiting.size())));
        }
    }

    void finish() {
        waiting.forEach(out);
    }
}
