package dev.lockstep.model;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table's columns and key.
 *
 * @param key the key columns' indexes
 * @param digestOf when not empty, the single key column is not read but computed from the columns at these indexes
 */
public record Schema(List<Column> columns, List<Integer> key, List<Integer> digestOf) implements Serializable {
    public Schema {
        columns = List.copyOf(columns);
        key = List.copyOf(key);
        digestOf = List.copyOf(digestOf);
    }

    public Schema(List<Column> columns, List<Integer> key) {
        this(columns, key, List.of());
    }

    public int size() {
        return columns.size();
    }

    public String name(int column) {
        return columns.get(column).name();
    }

    public ColumnType type(int column) {
        return columns.get(column).type();
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    public List<String> keyNames() {
        return key.stream().map(this::name).toList();
    }

    /** The index of the column with this name in any letter case, or -1. */
    public int indexOf(String name) {
        return IntStream.range(0, size())
                .filter(column -> name(column).equalsIgnoreCase(name))
                .findFirst()
                .orElse(-1);
    }

    /** For reading the table or the index, which hold a digest key like any other column. */
    public Schema asStored() {
        return new Schema(columns, key);
    }

    /** The key's columns alone. */
    public Schema keyOnly() {
        return new Schema(
                key.stream().map(columns::get).toList(),
                IntStream.range(0, key.size()).boxed().toList());
    }

    public boolean hasKey(Row row) {
        return key.stream().noneMatch(row::isNull);
    }

    /** Whether the column is the digest key, which no source supplies. */
    public boolean isComputed(int column) {
        return !digestOf.isEmpty() && key.get(0) == column;
    }

    /** The columns that a source has to supply for a row's key to be known. */
    public List<Integer> keySources() {
        return digestOf.isEmpty() ? key : digestOf;
    }
}
