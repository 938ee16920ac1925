package dev.lockstep.verify.pipeline;

import dev.lockstep.config.Table;
import dev.lockstep.filter.Filter;
import dev.lockstep.job.Watcher;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.scan.index.DocumentIds;
import dev.lockstep.scan.table.TableScan;
import dev.lockstep.verify.Comparison;
import dev.lockstep.verify.Difference;
import dev.lockstep.verify.Findings;
import dev.lockstep.verify.Side;
import dev.lockstep.verify.Summary;
import dev.lockstep.verify.Verifier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.function.FunctionUtils;

/** Compares a source's rows that pass the filter with the table. A running job gets time to apply what was read. */
final class SourceCheck {
    /** A change needs one checkpoint for the bounds of its round and one for its rows. */
    private static final int QUIET_CHECKPOINTS = 3;

    /** A job that is further behind than this has not rows in flight, but a table that differs. */
    private static final long MAX_SUSPECT_BYTES = 64 << 20;

    /** With more suspects than this, Kudu is not asked for each. */
    private static final int MAX_LOOKUPS = 5000;

    /** A row that keeps changing, and that the job never writes, is a difference in the end. */
    private static final int MAX_ASKS = 5;

    private final Table table;
    private final Source source;
    private final JobWrites job;
    private final Comparison comparison;
    private final Findings findings;
    private final List<Difference> suspects = new ArrayList<>();
    private long suspectBytes;
    private long inFlight;
    private long sourceRowsInFlight;

    private SourceCheck(Path folder, Table table, Source source, JobWrites job) {
        this.table = table;
        this.source = source;
        this.job = job;
        this.comparison = Comparison.of(
                new Side(source.name(), source.scan(), table.schema(), table.filter()),
                new Side("table " + table.name(), new TableScan(folder), table.schema(), Filter.ALL));
        this.findings = new Findings(comparison.pairing());
    }

    static Outcome run(Path folder, Table table, Source source, Checkpoints checkpoints, Watcher watcher)
            throws Exception {
        try (JobWrites job = new JobWrites(folder, checkpoints)) {
            return new SourceCheck(folder, table, source, job).run(job.holding(watcher));
        }
    }

    private Outcome run(Watcher watcher) throws Exception {
        Summary first = Verifier.run(comparison, watcher, FunctionUtils.uncheckedConsumer(this::take))
                .summary(comparison);
        boolean inDoubt = true;
        for (int asked = 0; inDoubt && asked < MAX_ASKS; asked++) {
            boolean running = awaitJob();
            inDoubt = askSourceAgain() && running;
        }
        suspects.forEach(findings::add);
        findings.countRows(first.leftRows() - sourceRowsInFlight, first.rightRows());
        return new Outcome(table.name(), findings.summary(comparison), inFlight, 0, 0);
    }

    /** Drops the suspects that the job writes, for as long as it writes any. False when no job is running. */
    private boolean awaitJob() throws IOException {
        for (int quiet = 0; !suspects.isEmpty() && quiet < QUIET_CHECKPOINTS; ) {
            if (!job.catchUp()) {
                return false;
            }
            List<Difference> before = drainSuspects();
            for (Difference suspect : before) {
                take(suspect);
            }
            quiet = suspects.size() < before.size() ? 0 : quiet + 1;
        }
        return true;
    }

    /**
     * The job never sees a change that was undone between two of its scans, so this drops the suspects that are now as
     * the table has them. True when another has changed too: it may have been undone and made again.
     */
    private boolean askSourceAgain() throws IOException {
        if (!source.isLive() || suspects.size() > MAX_LOOKUPS) {
            return false;
        }
        boolean changed = false;
        for (Difference suspect : drainSuspects()) {
            Row found = source.find(key(suspect));
            Row now = found != null && table.filter().passes(found) ? found : null;
            if (comparison.pairing().compare(now, suspect.right()).isEmpty()) {
                countInFlight(suspect);
            } else {
                changed |= !Objects.equals(now, suspect.left());
                take(suspect);
            }
        }
        return changed;
    }

    private List<Difference> drainSuspects() {
        List<Difference> drained = List.copyOf(suspects);
        suspects.clear();
        suspectBytes = 0;
        return drained;
    }

    private void take(Difference difference) throws IOException {
        if (difference.isDuplicate() || !table.schema().hasKey(difference.eitherRow())) {
            findings.add(difference);
        } else if (job.contains(DocumentIds.of(key(difference)))) {
            countInFlight(difference);
        } else if (suspectBytes < MAX_SUSPECT_BYTES) {
            suspects.add(difference);
            suspectBytes += 2L * difference.eitherRow().bytes().length + 300;
        } else {
            findings.add(difference);
        }
    }

    private void countInFlight(Difference difference) {
        inFlight++;
        sourceRowsInFlight += difference.leftCount() - difference.rightCount();
    }

    private RowKey key(Difference difference) {
        return RowKey.of(table.schema(), difference.eitherRow());
    }
}
