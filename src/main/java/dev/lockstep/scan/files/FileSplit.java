package dev.lockstep.scan.files;

import dev.lockstep.model.Schema;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import java.io.IOException;
import java.util.Arrays;

/**
 * The records of a file that begin in a range of bytes.
 *
 * @param fields for each wanted column, its index among the layout's columns, or what {@link Binding} says instead
 */
record FileSplit(DataFile file, Layout layout, long start, long end, Schema wanted, int[] fields) implements ScanSplit {
    @Override
    public String name() {
        return start == 0 ? file.name() : file.name() + " from byte " + start;
    }

    @Override
    public long weight() {
        return end - start;
    }

    @Override
    public RowReader open() throws IOException {
        try {
            return new FileRows(this, layout.open(this));
        } catch (IOException | RuntimeException e) {
            throw file.damaged(e);
        }
    }

    FileSplit keyOnly() {
        int[] keyFields = new int[fields.length];
        Arrays.setAll(keyFields, column -> wanted.keySources().contains(column) ? fields[column] : Binding.ABSENT);
        return new FileSplit(file, layout, start, end, wanted, keyFields);
    }

    /** Whether the file supplies the wanted column. */
    boolean reads(int column) {
        return fields[column] >= 0;
    }
}
