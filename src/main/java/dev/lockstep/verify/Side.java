package dev.lockstep.verify;

import dev.lockstep.filter.Filter;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.Scan;

/**
 * One of two tables, as it is read.
 *
 * @param name what reports call it
 * @param schema the columns to read, and the key
 * @param typed false for text files, whose strings may spell numbers and times
 */
public record Side(String name, Scan scan, Schema schema, Filter filter, boolean typed) {
    public Side(String name, Scan scan, Schema schema, Filter filter) {
        this(name, scan, schema, filter, true);
    }
}
