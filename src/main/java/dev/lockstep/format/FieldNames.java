package dev.lockstep.format;

import com.fasterxml.jackson.core.io.SerializedString;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the column of a JSON field, in any letter case. */
final class FieldNames {
    /** Keeps input with ever new names from filling the heap. */
    private static final int MAX_REMEMBERED = 10_000;

    private final List<String> names;
    private final SerializedString[] spellings;
    private final Map<String, Integer> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Integer> seen = new HashMap<>();

    FieldNames(List<String> names) {
        this.names = names;
        this.spellings = names.stream().map(SerializedString::new).toArray(SerializedString[]::new);
        for (int column = 0; column < names.size(); column++) {
            inAnyCase.put(names.get(column), column);
            seen.put(names.get(column), column);
        }
    }

    int size() {
        return names.size();
    }

    /** The name that is likely to follow a column's field, or to come first after -1: events keep the table's order. */
    SerializedString after(int column) {
        return spellings[column + 1 < spellings.length ? column + 1 : 0];
    }

    /** The column's index, or -1. */
    int columnOf(String field) {
        Integer column = seen.get(field);
        if (column == null) {
            column = inAnyCase.getOrDefault(field, -1);
            if (seen.size() < MAX_REMEMBERED) {
                seen.put(field, column);
            }
        }
        return column;
    }

    boolean isExact(int column, String field) {
        return names.get(column).equals(field);
    }
}
