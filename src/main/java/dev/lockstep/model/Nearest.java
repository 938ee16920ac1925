package dev.lockstep.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a misspelt name was meant to be. */
public final class Nearest {
    private static final int LONGEST_COMPARED = 200;

    private Nearest() {}

    /** The end of a message: {@code "; did you mean 'x'?"}, or nothing when there are no valid names. */
    public static String hint(String wrong, Collection<String> valid) {
        String typed = StringUtils.left(wrong, LONGEST_COMPARED).toLowerCase(Locale.ROOT);
        return valid.stream()
                .min(Comparator.comparingDouble(name -> distance(typed, name.toLowerCase(Locale.ROOT))))
                .map(name -> "; did you mean '" + name + "'?")
                .orElse("");
    }

    private static double distance(String typed, String name) {
        return LevenshteinDistance.getDefaultInstance().apply(typed, name) / (typed.length() + name.length() + 1.0);
    }
}
