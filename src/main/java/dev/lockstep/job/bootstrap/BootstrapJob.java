package dev.lockstep.job.bootstrap;

import com.google.common.collect.Sets;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.job.Engine;
import dev.lockstep.job.IndexMender;
import dev.lockstep.job.Watcher;
import dev.lockstep.job.join.KeyJoin;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.OldState;
import dev.lockstep.job.ledger.ResumePoint;
import dev.lockstep.job.ledger.RunRecord;
import dev.lockstep.job.ledger.Savepoints;
import dev.lockstep.job.sync.JobMetrics;
import dev.lockstep.lake.Lake;
import dev.lockstep.model.StopException;
import dev.lockstep.model.UsageException;
import dev.lockstep.source.scan.ScanProgress;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Loads tables from whole copies, and leaves a savepoint that {@code run} continues from.
 *
 * @param empty whether to load no rows, so that the tables start over from their changes
 */
public record BootstrapJob(Pipeline pipeline, List<Table> tables, boolean empty) {
    /** Reading and sorting the copy is this part of the work; writing the sinks is the rest. */
    private static final double READING = 0.25;

    public record Result(String savepoint, JobMetrics numbers) {}

    /** The tables that are loaded when none is named. */
    public static List<Table> tablesWithACopy(Pipeline pipeline) {
        return pipeline.tables().stream().filter(Copy::existsFor).toList();
    }

    /** The other tables keep their state, from the newest savepoint or checkpoint, or from the one given. */
    @SuppressWarnings("try") // The claim is only held.
    public Result run(@Nullable String from, IndexMender mender, Watcher watcher) throws Exception {
        Ledger ledger = new Ledger(pipeline.workDir());
        String jobId = Engine.jobId();
        try (Closeable claim = ledger.claim(jobId)) {
            ResumePoint resume = resumePoint(ledger, from);
            List<Copy> copies = new ArrayList<>();
            for (Table table : tables) {
                copies.add(copy(table));
            }
            Set<String> loaded = tables.stream().map(Table::name).collect(Collectors.toSet());
            RunRecord run = new RunRecord(
                    jobId,
                    Engine.isEmbedded(),
                    null,
                    OldState.checkpoints(pipeline.workDir()).toString(),
                    OldState.savepoints(pipeline.workDir()).toString(),
                    resume.location(),
                    resume.newTables(),
                    resume.location(),
                    Sets.difference(resume.exactTables(), loaded));
            ledger.record(run);
            List<Load> loads = new ArrayList<>();
            for (Table table : tables) {
                loads.add(Load.begin(
                        pipeline,
                        table,
                        copies.get(loads.size()),
                        resume.exactTables().contains(table.name())));
            }
            Path savepoint = new Path(run.savepoints(), "bootstrap-" + UUID.randomUUID());
            JobMetrics numbers = execute(loads, savepoint, watcher);
            List<Table> others = pipeline.tables().stream()
                    .filter(table -> !loaded.contains(table.name()) && resume.holds(table))
                    .toList();
            if (resume.location() != null && !others.isEmpty()) {
                Savepoints.carryOver(others, new Path(resume.location()), savepoint);
            }
            String location = Savepoints.folderOf(savepoint.toString());
            ledger.record(run.endedAt(location, Sets.union(resume.exactTables(), loaded)));
            for (Load load : loads) {
                load.finish(mender);
            }
            return new Result(location, numbers);
        }
    }

    /** Lost state is what a bootstrap mends, as long as no other table needs it. */
    private ResumePoint resumePoint(Ledger ledger, @Nullable String from) throws IOException {
        try {
            return ResumePoint.find(ledger, from);
        } catch (StopException lost) {
            if (from != null) {
                throw lost;
            }
            return new ResumePoint(null, Set.of(), Set.of(), Set.of(), false);
        }
    }

    private Copy copy(Table table) throws IOException, InterruptedException {
        if (empty) {
            return Copy.empty(pipeline, table);
        }
        Copy copy = Copy.of(pipeline, table);
        if (copy.splits().isEmpty() && !Lake.isEmpty(pipeline, table)) {
            throw new UsageException("the copy of table " + table.name()
                    + " is empty, and loading it would delete every row. If that is meant, add --empty");
        }
        return copy;
    }

    @SuppressWarnings("try") // The settings are restored on the way out.
    private JobMetrics execute(List<Load> loads, Path savepoint, Watcher watcher) throws Exception {
        StreamExecutionEnvironment environment = KeyJoin.environment();
        environment.configure(Configuration.fromMap(Engine.options(pipeline)));
        LoadGraph.build(environment, loads, savepoint);
        try (AutoCloseable settings = () -> IOUtils.closeAll(
                loads.stream().<AutoCloseable>map(load -> load::restoreIndex).toList())) {
            for (Load load : loads) {
                load.relaxIndex();
            }
            return new JobMetrics(Watcher.await(
                            environment.executeAsync(pipeline.name() + " bootstrap"),
                            accumulators -> report(loads, accumulators, watcher))
                    .getAllAccumulatorResults());
        }
    }

    private static void report(List<Load> loads, Map<String, Object> accumulators, Watcher watcher) {
        long rows = 0;
        double done = (1 - READING) * KeyJoin.fractionMerged(accumulators);
        for (Load load : loads) {
            ScanProgress scan = ScanProgress.of(accumulators, LoadGraph.scanName(load.table()));
            rows += scan.rows();
            done += READING
                    * scan.weight()
                    / Math.max(1, ScanProgress.totalWeight(load.copy().splits()));
        }
        watcher.update(rows, done / loads.size());
    }
}
