package dev.lockstep.scan.files;

import dev.lockstep.model.UsageException;
import java.util.List;
import java.util.Set;

/** A format that stores typed columns in blocks of rows. */
interface ColumnarLayout extends Layout {
    /** Where each row group or stripe begins. */
    List<Long> blockStarts();

    /** The fields that are lists, maps or structs. */
    Set<Integer> nested();

    @Override
    default boolean isTyped() {
        return true;
    }

    @Override
    default long boundary(DataFile file, long from) {
        return blockStarts().stream()
                .skip(1)
                .filter(start -> start >= from)
                .min(Long::compare)
                .orElse(file.size());
    }

    @Override
    default void bind(DataFile file, int[] fields) {
        for (int field : fields) {
            if (nested().contains(field)) {
                throw new UsageException("column " + columns().get(field).name() + " of " + file.name()
                        + " is a list, map or struct, which cannot be read. Leave it out");
            }
        }
    }
}
