package dev.lockstep.source.scan;

import dev.lockstep.scan.ScanSplit;
import java.util.List;
import java.util.Map;

/**
 * How far a {@link ScanSource} is.
 *
 * @param rows those read so far, bad ones included
 * @param weight reaches {@link #totalWeight} at the end
 */
public record ScanProgress(long rows, long weight) {
    /** Reads it from the accumulators of a running or finished job. */
    public static ScanProgress of(Map<String, Object> accumulators, String name) {
        return new ScanProgress((Long) accumulators.getOrDefault(rowsAccumulator(name), 0L), (Long)
                accumulators.getOrDefault(weightAccumulator(name), 0L));
    }

    public static long totalWeight(List<ScanSplit> splits) {
        return splits.stream().mapToLong(ScanSplit::weight).sum();
    }

    static String rowsAccumulator(String name) {
        return "scan:rows:" + name;
    }

    static String weightAccumulator(String name) {
        return "scan:weight:" + name;
    }
}
