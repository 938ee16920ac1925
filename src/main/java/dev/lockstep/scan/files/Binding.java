package dev.lockstep.scan.files;

import dev.lockstep.model.Column;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the wanted columns among a file's fields and partition folders. */
final class Binding {
    /** The file has no such field. */
    static final int ABSENT = -1;

    /** A partition folder or the digest supplies the column. */
    static final int ELSEWHERE = -2;

    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    private Binding() {}

    /** What Hive calls a field of a file that holds no names. */
    static String anonymous(int field) {
        return "_col" + field;
    }

    /** The wanted columns that folders supply, each with its text or none for NULL. */
    static Map<Integer, Optional<String>> partitions(DataFile file, Schema wanted) {
        Map<Integer, Optional<String>> values = new HashMap<>();
        file.partitions().forEach((name, value) -> {
            int column = wanted.indexOf(name);
            if (column >= 0 && !wanted.isComputed(column)) {
                values.put(column, Optional.of(value).filter(text -> !text.equals(NULL_PARTITION)));
            }
        });
        return values;
    }

    /** For each wanted column, the index of its field, {@link #ABSENT} or {@link #ELSEWHERE}. */
    static int[] fields(DataFile file, List<Column> columns, Schema wanted) {
        IntPredicate inFolder = partitions(file, wanted)::containsKey;
        int[] fields = IntStream.range(0, wanted.size())
                .map(column -> wanted.isComputed(column) || inFolder.test(column)
                        ? ELSEWHERE
                        : byName(file, columns, wanted.name(column)))
                .toArray();
        boolean anonymous = !columns.isEmpty()
                && IntStream.range(0, columns.size())
                        .allMatch(field -> columns.get(field).name().equals(anonymous(field)));
        if (anonymous && isAllAbsent(fields)) {
            List<Integer> order = positions(file, columns.size(), wanted, inFolder);
            Arrays.setAll(fields, column -> fields[column] == ABSENT ? order.indexOf(column) : ELSEWHERE);
        }
        return fields;
    }

    static boolean isAllAbsent(int[] fields) {
        return Arrays.stream(fields).allMatch(field -> field < 0)
                && Arrays.stream(fields).anyMatch(field -> field == ABSENT);
    }

    /** The wanted columns in the order of the file's fields. The file may hold a computed key too. */
    private static List<Integer> positions(DataFile file, int count, Schema wanted, IntPredicate inFolder) {
        List<Integer> stored = IntStream.range(0, wanted.size())
                .filter(inFolder.negate())
                .boxed()
                .toList();
        List<Integer> read =
                stored.stream().filter(column -> !wanted.isComputed(column)).toList();
        return Stream.of(read, stored)
                .filter(order -> order.size() == count)
                .findFirst()
                .orElseThrow(() -> new UsageException(file.name() + " has " + count + " fields without names, and "
                        + read.size() + " columns are wanted. List all of its columns in order, or call them "
                        + anonymous(0) + ", " + anonymous(1) + " and so on"));
    }

    private static int byName(DataFile file, List<Column> columns, String name) {
        int[] exact = matches(columns, field -> columns.get(field).name().equals(name));
        int[] found = exact.length > 0
                ? exact
                : matches(columns, field -> columns.get(field).name().equalsIgnoreCase(name));
        if (found.length > 1) {
            throw new UsageException(file.name() + " has " + found.length + " columns named " + name);
        }
        return found.length == 0 ? ABSENT : found[0];
    }

    private static int[] matches(List<Column> columns, IntPredicate test) {
        return IntStream.range(0, columns.size()).filter(test).toArray();
    }
}
