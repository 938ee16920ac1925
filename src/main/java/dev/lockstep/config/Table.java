package dev.lockstep.config;

import dev.lockstep.filter.Filter;
import dev.lockstep.model.Schema;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One table of a pipeline.
 *
 * @param version the index of the version column
 */
public record Table(
        String name,
        Schema schema,
        Filter filter,
        @Nullable Integer version,
        Changes changes,
        @Nullable Bootstrap bootstrap,
        ParquetSettings parquet,
        @Nullable IndexSettings index)
        implements Serializable {
    /** The uid of one of this table's operators. Savepoints hold it. */
    public String uid(String operator) {
        return name + "/" + operator;
    }
}
