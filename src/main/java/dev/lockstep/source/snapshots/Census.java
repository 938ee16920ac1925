package dev.lockstep.source.snapshots;

import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import dev.lockstep.model.StopException;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.scan.files.FileScan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** Reads a day's keys before any of it is applied, because every key that it lacks will be deleted. */
final class Census {
    /** A smaller table may well halve in a day. */
    private static final long GUARDED_ROWS = 1000;

    private final DayFolder folder;
    private final Schema schema;
    private final boolean accepted;

    private Census(DayFolder folder, Schema schema, boolean accepted) {
        this.folder = folder;
        this.schema = schema;
        this.accepted = accepted;
    }

    /** The rows that have a key. */
    static long count(DayFolder folder, FileScan scan, Schema schema) throws IOException {
        return new Census(folder, schema, true).count(scan.keySplits(schema));
    }

    /** As {@link #count}, but refuses a day that would delete rows by mistake. */
    static long check(DayFolder folder, FileScan scan, Schema schema, long rowsBefore) throws IOException {
        Census census = new Census(folder, schema, folder.isAccepted());
        long rows = census.count(scan.keySplits(schema));
        if (!census.accepted && rows == 0) {
            throw census.refusal("it has no rows with a key, so every row would be deleted");
        }
        if (!census.accepted && rowsBefore >= GUARDED_ROWS && rows * 2 < rowsBefore) {
            throw census.refusal("it has " + rows + " rows with a key, under half of the " + rowsBefore + " before it");
        }
        return rows;
    }

    private long count(List<ScanSplit> splits) {
        return splits.parallelStream().mapToLong(this::count).sum();
    }

    private long count(ScanSplit split) {
        int[] key = schema.key().stream().mapToInt(Integer::intValue).toArray();
        long rows = 0;
        try (RowReader reader = split.open()) {
            while (true) {
                try {
                    Row row = reader.next();
                    if (row == null) {
                        return rows;
                    }
                    rows += row.binary().anyNull(key) ? 0 : 1;
                } catch (BadRowException e) {
                    if (e.letter().key() != null) {
                        rows++;
                    } else if (!accepted) {
                        throw refusal(
                                "a row's key cannot be read, so that row would be deleted (" + e.getMessage() + ")");
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private StopException refusal(String reason) {
        return new StopException(folder + " is not applied: " + reason + ". If that is meant, create the file "
                + DayFolder.ACCEPT + " in it. Otherwise write the day again, or remove its " + DayFolder.SUCCESS
                + " to skip it. Then run again");
    }
}
