package dev.lockstep.demo.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.SplittableRandom;

/** A vocabulary whose first words are the commonest. */
record Words(List<String> all) {
    static Words of(String words) {
        return new Words(
                Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(words));
    }

    static Words read(String resource) {
        try {
            return of(Resources.toString(Resources.getResource(Words.class, resource), UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    String pick(SplittableRandom random) {
        double uniform = random.nextDouble();
        return all.get((int) (uniform * uniform * all.size()));
    }

    String join(SplittableRandom random, int count, String separator) {
        StringBuilder text = new StringBuilder(pick(random));
        for (int word = 1; word < count; word++) {
            text.append(separator).append(pick(random));
        }
        return text.toString();
    }
}
