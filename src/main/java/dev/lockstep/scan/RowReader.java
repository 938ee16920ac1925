package dev.lockstep.scan;

import dev.lockstep.model.Row;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a {@link ScanSplit}, never holding them all. */
public interface RowReader extends Closeable {
    /**
     * The next row, or null at the end.
     *
     * @throws BadRowException when one row cannot be read; the next call goes on after it
     * @throws IOException when the rest cannot be read
     */
    @Nullable
    Row next() throws IOException;

    /** Roughly how much of the split is read, from 0 to 1, for progress lines. */
    default double fractionRead() {
        return 0;
    }
}
