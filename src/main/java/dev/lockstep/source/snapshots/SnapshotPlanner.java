package dev.lockstep.source.snapshots;

import dev.lockstep.model.Change;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Stamp;
import dev.lockstep.model.StopException;
import dev.lockstep.model.UsageException;
import dev.lockstep.model.WireFormat;
import dev.lockstep.scan.files.FileScan;
import dev.lockstep.source.scan.Leftovers;
import dev.lockstep.source.scan.Markers;
import dev.lockstep.source.scan.Piece;
import dev.lockstep.source.scan.RoundExpiredException;
import dev.lockstep.source.scan.RoundPlanner;
import dev.lockstep.source.snapshots.SnapshotRound.Task;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes the finished days in order, and the newest one again when it is rewritten. */
final class SnapshotPlanner implements RoundPlanner<SnapshotRound> {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(SnapshotPlanner.class);

    /** Listing every file of every day at each checkpoint would burden the storage. */
    private static final Duration LOOK_BACK_EVERY = Duration.ofMinutes(5);

    private static final int LOOK_BACK_DAYS = 31;

    private final URI snapshots;
    private final Schema schema;
    private final ZoneId zone;
    private final LocalDate loadedDay;
    private final Leftovers leftovers;
    private long nextLookBack;

    SnapshotPlanner(URI snapshots, Schema schema, ZoneId zone, @Nullable LocalDate loadedDay, Leftovers leftovers) {
        this.snapshots = snapshots;
        this.schema = schema;
        this.zone = zone;
        this.loadedDay = loadedDay == null ? LocalDate.EPOCH : loadedDay;
        this.leftovers = leftovers;
    }

    @Override
    public WireFormat<SnapshotRound> format() {
        return new SnapshotRoundFormat();
    }

    @Override
    public SnapshotRound beginning() {
        return SnapshotRound.after(loadedDay);
    }

    @Override
    public Optional<SnapshotRound> after(SnapshotRound finished) throws IOException {
        if (finished.task() == Task.APPLY && finished.sinksAhead()) {
            return Optional.of(finished.clearingLeftovers());
        }
        try {
            NavigableMap<LocalDate, DayFolder> folders = DayFolder.list(snapshots);
            Optional<SnapshotRound> next = nextDay(finished, folders);
            return next.isPresent() ? next : overtaken(finished, folders);
        } catch (UsageException e) {
            throw new StopException(String.valueOf(e.getMessage()), e);
        }
    }

    private Optional<SnapshotRound> nextDay(SnapshotRound done, NavigableMap<LocalDate, DayFolder> folders)
            throws IOException {
        for (DayFolder folder : folders.tailMap(done.day(), true).values()) {
            if (!folder.isFinished()) {
                continue;
            }
            FileScan scan = folder.scan();
            long fingerprint = DayFolder.fingerprint(scan);
            if (folder.day().equals(done.day()) && done.fingerprints().isEmpty()) {
                return Optional.of(done.loaded(fingerprint, Census.count(folder, scan, schema)));
            }
            if (!done.knows(folder.day(), fingerprint)) {
                long rows = Census.check(folder, scan, schema, done.rows());
                LOG.info("Applying {}, which has {} rows", folder, rows);
                return Optional.of(done.applying(folder.day(), fingerprint, rows));
            }
        }
        return Optional.empty();
    }

    /** A folder that was finished or rewritten after a later day was applied. */
    private Optional<SnapshotRound> overtaken(SnapshotRound done, NavigableMap<LocalDate, DayFolder> folders)
            throws IOException {
        if (System.currentTimeMillis() < nextLookBack) {
            return Optional.empty();
        }
        for (DayFolder folder : folders.headMap(done.day(), false).values()) {
            boolean watched = done.fingerprints().containsKey(folder.day())
                    ? folder.day().plusDays(LOOK_BACK_DAYS).isAfter(done.day())
                    : folder.day().isAfter(loadedDay);
            if (watched && folder.isFinished()) {
                long fingerprint = DayFolder.fingerprint(folder.scan());
                if (!done.knows(folder.day(), fingerprint)) {
                    return Optional.of(done.rejecting(folder.day(), fingerprint));
                }
            }
        }
        nextLookBack = System.currentTimeMillis() + LOOK_BACK_EVERY.toMillis();
        return Optional.empty();
    }

    @Override
    public List<Piece<Change>> pieces(SnapshotRound round) throws IOException {
        return switch (round.task()) {
            case NOTHING -> List.of();
            case APPLY -> round.sinksAhead() ? forced(rows(round)) : rows(round);
            // Just below the day, so that they are stale for each row that it has.
            case CLEAR_LEFTOVERS -> forced(leftovers.pieces(stamp(round.day(), round.revision() - 1)));
            case REJECT -> List.of(Markers.of("overtaken", out -> out.accept(rejection(round))));
        };
    }

    private List<Piece<Change>> rows(SnapshotRound round) throws IOException {
        DayFolder folder = DayFolder.list(snapshots).get(round.day());
        FileScan scan = folder != null && folder.isFinished() ? folder.scan() : null;
        if (scan == null || !round.knows(round.day(), DayFolder.fingerprint(scan))) {
            throw new RoundExpiredException("the folder of " + round.day() + " changed while it was applied");
        }
        return scan.splits(schema).stream()
                .<Piece<Change>>map(split -> new DayPiece(split, schema, stamp(round.day(), round.revision())))
                .toList();
    }

    private static List<Piece<Change>> forced(List<Piece<Change>> pieces) {
        return pieces.stream().<Piece<Change>>map(ForcedPiece::new).toList();
    }

    private Change rejection(SnapshotRound round) {
        return new Change.Rejected(new DeadLetter(
                DeadLetter.Kind.ROW,
                "this day was finished or rewritten after " + round.day()
                        + " was applied. The later day replaces it, so it is not applied",
                "snapshot of " + round.subject() + ", fingerprint "
                        + Long.toHexString(round.fingerprints().getOrDefault(round.subject(), 0L)),
                null,
                null,
                System.currentTimeMillis()));
    }

    private SerializableSupplier<Stamp> stamp(LocalDate day, int revision) {
        ZoneId inZone = zone;
        return () -> SnapshotRound.stamp(day, revision, inZone);
    }

    @Override
    public @Nullable Stamp truncate(SnapshotRound round) {
        return round.task() == Task.APPLY ? stamp(round.day(), round.revision()).get() : null;
    }

    @Override
    public boolean reachesPresent(SnapshotRound round) {
        return false;
    }

    @Override
    public SnapshotRound insteadOf(SnapshotRound expired) {
        LOG.warn("The folder of {} changed while it was applied. The next day is written whole", expired.day());
        return expired.givenUp();
    }
}
