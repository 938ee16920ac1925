package dev.lockstep.index;

import dev.lockstep.config.ElasticsearchSettings;
import dev.lockstep.config.IndexSettings;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.Schema;
import dev.lockstep.model.StopException;
import dev.lockstep.scan.index.Elasticsearch;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One table's index, with all that writing to it needs.
 *
 * @param writeAlias takes every write. No index can have a capital letter in its name, so a write never brings a deleted
 *     index back. {@code require_alias} would not do: a versioned delete ignores it
 */
public record Target(
        ElasticsearchSettings server, IndexSettings index, Schema schema, ZoneId timeZone, String writeAlias)
        implements Serializable {
    /** The target of a table that has an index. */
    public static Target of(Pipeline pipeline, Table table) {
        IndexSettings index = Objects.requireNonNull(table.index());
        return new Target(
                Objects.requireNonNull(pipeline.elasticsearch()),
                index,
                table.schema(),
                pipeline.timeZone(),
                index.name() + "-Lockstep");
    }

    /** The index that a reindex builds to take this one's place. */
    Target successor(String name, @Nullable String definition) {
        IndexSettings next = new IndexSettings(
                name, index.onDelete(), index.fields(), index.flagField(), index.dayField(), definition);
        return new Target(server, next, schema, timeZone, writeAlias + "-Next");
    }

    public String name() {
        return index.name();
    }

    public boolean flags() {
        return index.onDelete() == IndexSettings.OnDelete.FLAG;
    }

    String writePath() {
        return Elasticsearch.path(writeAlias());
    }

    /** The first moment of a day, in epoch milliseconds. */
    public long startOf(LocalDate day) {
        return day.atStartOfDay(timeZone).toInstant().toEpochMilli();
    }

    public StopException missing() {
        return new StopException("index " + name()
                + " does not exist. `lockstep verify PIPELINE --repair` creates it and fills it from the table");
    }
}
