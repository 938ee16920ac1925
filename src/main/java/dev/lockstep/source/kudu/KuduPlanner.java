package dev.lockstep.source.kudu;

import dev.lockstep.model.Change;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Stamp;
import dev.lockstep.model.WireFormat;
import dev.lockstep.scan.kudu.KuduScan;
import dev.lockstep.scan.kudu.KuduSnapshot;
import dev.lockstep.scan.kudu.KuduSplit;
import dev.lockstep.scan.kudu.SnapshotLostException;
import dev.lockstep.source.kudu.KuduRound.Kind;
import dev.lockstep.source.scan.Leftovers;
import dev.lockstep.source.scan.Piece;
import dev.lockstep.source.scan.RoundExpiredException;
import dev.lockstep.source.scan.RoundPlanner;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows a Kudu table in windows, and reads all of it when a window would miss something. The filter is never pushed
 * down: a diff scan would apply it to the new value, and hide a row that leaves it.
 */
record KuduPlanner(
        KuduScan scan, Leftovers leftovers, @Nullable KuduSnapshot loaded, int rewinds)
        implements RoundPlanner<KuduRound> {
    private static final Logger LOG = LoggerFactory.getLogger(KuduPlanner.class);

    @Override
    public WireFormat<KuduRound> format() {
        return new KuduRoundFormat();
    }

    @Override
    public KuduRound beginning() {
        return loaded == null
                ? round(Kind.NOTHING, 0, new KuduSnapshot(0, Set.of(), Map.of()))
                : round(Kind.WINDOW, loaded.timestamp(), loaded);
    }

    @Override
    public Optional<KuduRound> after(KuduRound finished) throws IOException {
        if (finished.kind() == Kind.RESCAN) {
            return Optional.of(
                    new KuduRound(Kind.LEFTOVERS, 0, finished.end(), finished.columns(), finished.rewinds()));
        }
        KuduSnapshot now = snapshotAfter(finished);
        if (finished.kind() == Kind.NOTHING) {
            return Optional.of(round(Kind.FIRST_SCAN, 0, now));
        }
        if (finished.rewinds() != rewinds) {
            return Optional.of(rescan(now, "the job went back to an older savepoint"));
        }
        if (!finished.columns().containsAll(schema().names())) {
            return Optional.of(rescan(now, "the pipeline has a new column"));
        }
        return Optional.of(
                now.continues(finished.end(), schema().names())
                        ? round(Kind.WINDOW, finished.end().timestamp(), now)
                        : rescan(now, "a range partition, a column or the table was dropped"));
    }

    @Override
    public KuduRound insteadOf(KuduRound expired) throws IOException {
        return rescan(snapshotAfter(expired), "its history has expired, or a part of it was dropped");
    }

    @Override
    public List<Piece<Change>> pieces(KuduRound round) throws IOException {
        if (round.kind() == Kind.LEFTOVERS) {
            long belowScan = round.end().timestamp() - 1;
            return leftovers.pieces(() -> KuduSnapshot.stamp(belowScan));
        }
        try {
            KuduScan end = scan.at(round.end());
            List<KuduSplit> splits =
                    round.kind() == Kind.WINDOW ? end.changesSince(round.since(), schema()) : end.rows(schema());
            return splits.stream()
                    .<Piece<Change>>map(
                            split -> new KuduPiece(split, round.end().timestamp()))
                    .toList();
        } catch (SnapshotLostException e) {
            throw new RoundExpiredException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public @Nullable Stamp truncate(KuduRound round) {
        return round.kind() == Kind.FIRST_SCAN || round.kind() == Kind.LEFTOVERS
                ? round.end().stamp()
                : null;
    }

    @Override
    public boolean reachesPresent(KuduRound round) {
        return round.kind() == Kind.FIRST_SCAN || round.kind() == Kind.WINDOW;
    }

    private KuduRound rescan(KuduSnapshot now, String reason) throws IOException {
        KuduChanges.requirePrimaryKey(scan, leftovers.table());
        LOG.warn("Reading all of Kudu table {} again, because {}", scan.table(), reason);
        return round(Kind.RESCAN, 0, now);
    }

    /** Positions have to rise, and the tablet server that tells the time may be behind the last one that did. */
    private KuduSnapshot snapshotAfter(KuduRound round) throws IOException {
        KuduSnapshot now = scan.snapshot();
        return now.withTimestamp(Math.max(now.timestamp(), round.end().timestamp() + 1));
    }

    private KuduRound round(Kind kind, long since, KuduSnapshot end) {
        return new KuduRound(kind, since, end, schema().names(), rewinds);
    }

    private Schema schema() {
        return leftovers.table().schema();
    }
}
