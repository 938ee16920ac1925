package dev.lockstep.job.ledger;

import dev.lockstep.scan.kudu.KuduSnapshot;
import dev.lockstep.source.events.TopicInfo;
import org.jspecify.annotations.Nullable;

/**
 * What a stored table was filled under. It lies in the table's own folder, so that the two are never parted.
 *
 * @param generation new with each bootstrap; state holds it too
 * @param layout rises with each change of columns
 * @param index how the index spells the rows, once it is known to hold them all
 * @param rewinds how often a job has gone back to an older savepoint
 * @param loading whether a bootstrap has begun and not finished
 */
public record TableRecord(
        String generation,
        long layout,
        Definition definition,
        @Nullable IndexShape index,
        boolean loading,
        int rewinds,
        Origin origin) {
    /** Where the stream of changes begins when state does not say. */
    public record Origin(
            @Nullable TopicInfo topic,
            @Nullable KuduSnapshot kudu,
            @Nullable String loadedDay) {}

    public TableRecord withIndex(@Nullable IndexShape shape) {
        return new TableRecord(generation, layout, definition, shape, loading, rewinds, origin);
    }

    public TableRecord withDefinition(Definition now) {
        long nextLayout = now.columns().equals(definition.columns()) ? layout : layout + 1;
        return new TableRecord(generation, nextLayout, now, index, loading, rewinds, origin);
    }

    public TableRecord loaded() {
        return new TableRecord(generation, layout, definition, index, false, rewinds, origin);
    }

    public TableRecord rewound() {
        return new TableRecord(generation, layout, definition, index, loading, rewinds + 1, origin);
    }
}
