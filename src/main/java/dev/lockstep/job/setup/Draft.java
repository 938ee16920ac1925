package dev.lockstep.job.setup;

import dev.lockstep.model.Nearest;
import dev.lockstep.model.UsageException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table as far as its source tells of it.
 *
 * @param key empty when the source names none and no sampled column could be one
 * @param keyDoubt null when the source or the user names the key
 * @param changes the settings under {@code changes}; a location is a {@link java.net.URI}
 * @param bootstrap likewise, and empty for none
 */
public record Draft(
        String name,
        Map<String, Typed> columns,
        List<String> key,
        @Nullable String keyDoubt,
        Map<String, Object> changes,
        Map<String, Object> bootstrap) {
    /** With the user's word instead of what was found; an empty key leaves that. */
    public Draft overridden(@Nullable String givenName, List<String> givenKey) {
        for (String column : givenKey) {
            if (columns.keySet().stream().noneMatch(column::equalsIgnoreCase)) {
                throw new UsageException(
                        "--key: there is no column " + column + Nearest.hint(column, columns.keySet()));
            }
        }
        if (givenKey.isEmpty() && key.isEmpty()) {
            throw new UsageException("the source names no key, and no single column looks like one. Name it with"
                    + " --key, out of: " + String.join(", ", columns.keySet()));
        }
        return new Draft(
                givenName == null ? name : givenName,
                columns,
                givenKey.isEmpty() ? key : givenKey,
                givenKey.isEmpty() ? keyDoubt : null,
                changes,
                bootstrap);
    }

    public long guesses() {
        return columns.values().stream()
                        .filter(column -> column.doubt() != null)
                        .count()
                + (keyDoubt == null ? 0 : 1);
    }

    /** The first column that has a value of its own in each of the rows, with those named like an id first. */
    static List<String> guessKey(Map<String, ? extends List<?>> values, int rows) {
        return values.entrySet().stream()
                .filter(column -> Set.copyOf(column.getValue()).size() == rows)
                .map(Map.Entry::getKey)
                .min(Comparator.comparing(column -> !column.matches("(?i).*(id|key)")))
                .stream()
                .toList();
    }
}
