package dev.lockstep.scan.files;

import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Row;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A cursor over the records of a split. What is wrong with a single record is a {@link BadInputException}. */
interface Records extends Closeable {
    /** Moves to the next record; false at the end. */
    boolean advance() throws IOException;

    /** Gives the record's value for a wanted column that the file has. */
    void give(int column, ValueSink sink);

    /** The record as a row of the wanted columns, in a format that has a quicker way to it than {@link #give}. */
    default @Nullable Row whole() {
        return null;
    }

    /** Where in the file the record is, such as "line 7". */
    String place();

    /** The record's text; null in a format that has none. */
    default byte @Nullable [] original() {
        return null;
    }

    double fractionRead();
}
