package dev.lockstep.scan.files;

import dev.lockstep.model.ColumnType;
import org.jspecify.annotations.Nullable;

/** Takes one value, in the form that is cheapest for the file's format. */
interface ValueSink {
    /** Null, or an object of a class that {@link ColumnType.Kind} names. */
    void value(@Nullable Object value);

    void whole(long value);

    /** A string or bytes of a format with types. */
    void binary(byte[] bytes, int offset, int length);

    /** A field of a text format, which spells a value of any type. */
    void text(byte[] bytes, int offset, int length);
}
