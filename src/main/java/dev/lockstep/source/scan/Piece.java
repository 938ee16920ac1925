package dev.lockstep.source.scan;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What one reader reads in one go. A piece that was not finished is read again from its start. */
public interface Piece<T> extends Serializable {
    /** Checkpoints hold the names of finished pieces, so within a round the same name always means the same rows. */
    String name();

    Feed<T> open() throws IOException;

    /** A piece's records. It is opened, read and closed on one thread, which is not the task's and may block. */
    interface Feed<T> extends Closeable {
        /** The next record, or null at the end. */
        @Nullable
        T next() throws IOException;

        @Override
        default void close() throws IOException {}
    }
}
