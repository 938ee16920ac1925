package dev.lockstep.source.snapshots;

import com.google.common.collect.ImmutableSortedMap;
import dev.lockstep.model.Position;
import dev.lockstep.model.Stamp;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One step through the daily folders, with all that is known of the earlier ones.
 *
 * @param subject the day that the task is about
 * @param day the newest day that was begun; the epoch before the first
 * @param revision how often that day was begun before
 * @param rows those of the last day that was applied whole, or is being applied
 * @param rowsBefore what {@code rows} is again if this day is given up
 * @param sinksAhead whether a day was given up, so that the sinks may hold rows that no replay will bring again
 * @param fingerprints of the folders that are dealt with
 */
record SnapshotRound(
        Task task,
        LocalDate subject,
        LocalDate day,
        int revision,
        long rows,
        long rowsBefore,
        boolean sinksAhead,
        SortedMap<LocalDate, Long> fingerprints) {
    private static final String LOG = "snapshots";
    private static final int REVISION_BITS = 24;

    enum Task {
        /** Only notes something. */
        NOTHING,
        APPLY,
        /** Removes from the sinks what only a day that was given up had. */
        CLEAR_LEFTOVERS,
        /** Reports a folder that a later day has overtaken. */
        REJECT
    }

    static SnapshotRound after(LocalDate day) {
        return new SnapshotRound(Task.NOTHING, day, day, 0, 0, 0, false, ImmutableSortedMap.of());
    }

    /** Positions are in every key's state. */
    static Stamp stamp(LocalDate day, int revision, ZoneId zone) {
        return new Stamp(
                Position.of(LOG, (day.toEpochDay() << REVISION_BITS) + revision),
                day.atStartOfDay(zone).toInstant().toEpochMilli(),
                0);
    }

    SnapshotRound applying(LocalDate next, long fingerprint, long count) {
        int nextRevision = next.equals(day) ? revision + 1 : 0;
        return new SnapshotRound(
                Task.APPLY, next, next, nextRevision, count, rows, sinksAhead, with(next, fingerprint));
    }

    /** Takes note of the day that a bootstrap loaded. */
    SnapshotRound loaded(long fingerprint, long count) {
        return new SnapshotRound(Task.NOTHING, day, day, revision, count, count, sinksAhead, with(day, fingerprint));
    }

    SnapshotRound rejecting(LocalDate overtaken, long fingerprint) {
        return new SnapshotRound(
                Task.REJECT, overtaken, day, revision, rows, rows, sinksAhead, with(overtaken, fingerprint));
    }

    SnapshotRound clearingLeftovers() {
        return new SnapshotRound(Task.CLEAR_LEFTOVERS, day, day, revision, rows, rows, false, fingerprints);
    }

    /** No folder has this fingerprint, so the day is taken again as soon as it is finished. */
    SnapshotRound givenUp() {
        return new SnapshotRound(Task.NOTHING, day, day, revision, rowsBefore, rowsBefore, true, with(day, 0));
    }

    boolean knows(LocalDate folder, long fingerprint) {
        return Long.valueOf(fingerprint).equals(fingerprints.get(folder));
    }

    private SortedMap<LocalDate, Long> with(LocalDate folder, long fingerprint) {
        Map<LocalDate, Long> more = new TreeMap<>(fingerprints);
        more.put(folder, fingerprint);
        return ImmutableSortedMap.copyOf(more);
    }
}
