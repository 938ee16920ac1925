package dev.lockstep.scan;

import java.io.IOException;
import java.io.Serializable;

/** A piece of a {@link Scan} that one task reads. */
public interface ScanSplit extends Serializable {
    /** Names the piece in messages. It is unique within its scan. */
    String name();

    /** The piece's share of the work, in a unit that its scan chooses; at least 1. */
    long weight();

    RowReader open() throws IOException;
}
