package dev.lockstep.config;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's Elasticsearch index.
 *
 * @param fields each column's field name, in the schema's order
 * @param flagField holds 1 or 0; unused with {@link OnDelete#REMOVE}
 * @param dayField holds the day of the snapshot or change
 * @param definition the user's JSON of settings and mappings to create the index with
 */
public record IndexSettings(
        String name,
        OnDelete onDelete,
        List<String> fields,
        String flagField,
        @Nullable String dayField,
        @Nullable String definition)
        implements Serializable {
    public enum OnDelete {
        FLAG,
        REMOVE
    }
}
