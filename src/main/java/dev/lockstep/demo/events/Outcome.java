package dev.lockstep.demo.events;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The model that a sync is checked against. Rows are made as they are asked for. */
public final class Outcome {
    private final Workload workload;
    private final int keys;
    private final int[] revisions;
    private final BitSet deleted;

    Outcome(Workload workload, int keys, int[] revisions, BitSet deleted) {
        this.workload = workload;
        this.keys = keys;
        this.revisions = revisions;
        this.deleted = deleted;
    }

    /** How many keys ever existed. */
    public int keys() {
        return keys;
    }

    /** The rows of the source table, whether they pass the filter or not. */
    public Stream<List<@Nullable String>> sourceRows() {
        return IntStream.range(0, keys)
                .filter(key -> !deleted.get(key))
                .mapToObj(key -> workload.row(key, revisions[key]));
    }

    public Stream<List<@Nullable String>> liveRows() {
        return sourceRows().filter(workload.table()::passesFilter);
    }

    /** The last live row of each key that is live no more, if events arrived in order. */
    public Stream<List<@Nullable String>> flaggedRows() {
        return IntStream.range(0, keys)
                .filter(key -> deleted.get(key) || !workload.table().passesFilter(workload.row(key, revisions[key])))
                .boxed()
                .flatMap(key -> IntStream.rangeClosed(0, revisions[key])
                        .mapToObj(back -> workload.row(key, revisions[key] - back))
                        .filter(workload.table()::passesFilter)
                        .limit(1));
    }
}
