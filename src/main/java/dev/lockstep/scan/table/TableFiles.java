package dev.lockstep.scan.table;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.paimon.io.DataFileMeta;

/**
 * The data files that make up a table at one moment.
 *
 * @param snapshot the snapshot's id, or 0 before the first commit
 */
public record TableFiles(long snapshot, Map<Integer, List<DataFileMeta>> buckets) {
    public Stream<DataFileMeta> all() {
        return buckets.values().stream().flatMap(List::stream);
    }
}
