package dev.lockstep.demo.events;

import java.util.SplittableRandom;

/** The two sources of chance behind a row: one for what its key keeps for ever, one for what each update changes. */
record Chance(SplittableRandom lasting, SplittableRandom changing) {
    static Chance of(long seed, int key, int revision) {
        long ofKey = new SplittableRandom(new SplittableRandom(seed).nextLong() + key).nextLong();
        return new Chance(new SplittableRandom(ofKey), new SplittableRandom(ofKey + revision + 1));
    }
}
