package dev.lockstep.filter;

import dev.lockstep.model.Row;
import java.io.Serializable;

/** A WHERE clause, bound to a schema. */
public final class Filter implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Passes every row. */
    public static final Filter ALL = new Filter();

    private Filter() {}

    public boolean passes(Row row) {
        return true;
    }
}
