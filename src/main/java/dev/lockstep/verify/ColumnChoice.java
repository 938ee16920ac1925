package dev.lockstep.verify;

import com.google.common.collect.Iterables;
import dev.lockstep.model.Nearest;
import dev.lockstep.model.UsageException;
import java.util.ArrayList;
import java.util.List;

/**
 * Which columns of two tables count. Names match in any letter case.
 *
 * @param only when not empty, the only ones beside the key
 */
public record ColumnChoice(List<String> key, List<String> only, List<String> ignored) {
    /** The chosen columns that either table has, the first table's first. A name that neither has is a mistake. */
    List<String> of(Location first, Location second) {
        List<String> all = new ArrayList<>(first.names());
        second.names().stream().filter(name -> !first.has(name)).forEach(all::add);
        for (String name : Iterables.concat(only, ignored)) {
            if (!contains(all, name)) {
                throw new UsageException("neither table has a column '" + name + "'" + Nearest.hint(name, all));
            }
        }
        for (String name : key) {
            if (contains(ignored, name)) {
                throw new UsageException("the key column " + name + " cannot be ignored");
            }
        }
        return all.stream()
                .filter(name -> contains(key, name) || only.isEmpty() || contains(only, name))
                .filter(name -> !contains(ignored, name))
                .toList();
    }

    static void require(List<String> names, Location table) {
        for (String name : names) {
            if (!table.has(name)) {
                throw new UsageException(
                        table.name() + " has no column '" + name + "'" + Nearest.hint(name, table.names()));
            }
        }
    }

    static boolean contains(Iterable<String> names, String name) {
        return Iterables.any(names, name::equalsIgnoreCase);
    }
}
