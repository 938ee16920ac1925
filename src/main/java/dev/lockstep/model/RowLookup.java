package dev.lockstep.model;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Finds a key's committed row. It opens what it needs on first use. */
public interface RowLookup extends Serializable, Closeable {
    @Nullable
    Row find(RowKey key) throws IOException;
}
