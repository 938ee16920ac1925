package dev.lockstep.scan.files;

import dev.lockstep.model.Column;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** What the head or the footer of one file tells: its format and its columns. */
interface Layout extends Serializable {
    /** The file's fields in order. One without a name cannot be asked for. */
    List<Column> columns();

    /** Whether the file says of what type its values are. */
    default boolean isTyped() {
        return false;
    }

    /** All the fields, where {@link #columns} come from a sample. */
    default List<Column> allColumns(DataFile file) throws IOException {
        return columns();
    }

    /** The first offset from the given one on at which a split may begin; the file's size if there is none. */
    long boundary(DataFile file, long from);

    /** Refuses the fields that cannot be read, and claims those that a sample may have missed. */
    default void bind(DataFile file, int[] fields) {}

    Records open(FileSplit split) throws IOException;
}
