package dev.lockstep.faults;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The model: a source table as a map, and the log that leads to it. It uses nothing of Lockstep's. */
final class History {
    /** The one value that fails {@link #FILTER}. */
    static final String FILTERED = "0";

    static final String FILTER = "v <> '" + FILTERED + "'";

    /** So few that rows often change back, and often leave the filter. */
    private static final int VALUES = 6;

    private static final int NEW_ROWS = 25;

    private final Random random;
    private final Map<String, String> rows = new TreeMap<>();
    /** Every value that a key has had, between commas. A set for each would grow enough to show in a soak's heap. */
    private final Map<String, String> past = new HashMap<>();

    private final List<String> keys = new ArrayList<>();
    private long position;

    History(Random random) {
        this.random = random;
    }

    /** New rows, and changes to a few of all keys. Most are left alone, so that no later write hides a wrong row. */
    List<Step> burst() {
        List<Step> steps = new ArrayList<>();
        if (random.nextInt(25) == 0) {
            rows.clear();
            steps.add(new Step(++position, null, null));
        }
        newKeys(NEW_ROWS).forEach(id -> steps.add(set(id, anyValue())));
        for (int touched = 0; touched < NEW_ROWS / 2; touched++) {
            String id = keys.get(random.nextInt(keys.size()));
            for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
                steps.add(change(id));
            }
        }
        return steps;
    }

    Step change(String id) {
        return set(id, random.nextInt(4) == 0 ? null : anyValue());
    }

    List<String> newKeys(int count) {
        for (int made = 0; made < count; made++) {
            keys.add((char) ('a' + keys.size() % 26) + "-" + keys.size());
        }
        return List.copyOf(keys.subList(keys.size() - count, keys.size()));
    }

    /** Gives each of these rows the value, or deletes it. */
    List<Step> set(List<String> ids, @Nullable String value) {
        return ids.stream().map(id -> set(id, value)).toList();
    }

    Step set(String id, @Nullable String value) {
        rows.compute(id, (key, old) -> value);
        if (value != null && !value.equals(FILTERED) && !everPassed(id, value)) {
            past.put(id, past.getOrDefault(id, ",") + value + ",");
        }
        return new Step(++position, id, value);
    }

    Map<String, String> rows() {
        return Collections.unmodifiableMap(rows);
    }

    /** What each copy has to hold. */
    Map<String, String> expected() {
        return new TreeMap<>(Maps.filterValues(rows, value -> !FILTERED.equals(value)));
    }

    boolean everPassed(String id, String value) {
        return past.getOrDefault(id, "").contains("," + value + ",");
    }

    private String anyValue() {
        return String.valueOf(random.nextInt(VALUES));
    }
}
