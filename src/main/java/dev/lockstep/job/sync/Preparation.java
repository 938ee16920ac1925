package dev.lockstep.job.sync;

import static java.util.Objects.requireNonNull;

import dev.lockstep.config.Changes;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.index.Indexes;
import dev.lockstep.job.IndexMender;
import dev.lockstep.job.ledger.Definition;
import dev.lockstep.job.ledger.IndexShape;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.ResumePoint;
import dev.lockstep.job.ledger.TableRecord;
import dev.lockstep.job.ledger.TableRecord.Origin;
import dev.lockstep.lake.Lake;
import dev.lockstep.model.UsageException;
import dev.lockstep.source.events.LostEvents;
import dev.lockstep.source.events.TopicInfo;
import dev.lockstep.source.kudu.KuduChanges;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.flink.core.fs.Path;

/** Checks every table, and only then creates or evolves what the job will write to. */
public final class Preparation {
    private final Pipeline pipeline;
    private final Ledger ledger;
    private final IndexMender mender;

    Preparation(Pipeline pipeline, IndexMender mender) {
        this.pipeline = pipeline;
        this.ledger = new Ledger(pipeline.workDir());
        this.mender = mender;
    }

    List<TableStart> prepare(ResumePoint resume) throws Exception {
        List<TableStart> starts = new ArrayList<>();
        for (Table table : pipeline.tables()) {
            starts.add(plan(table, resume));
        }
        for (TableStart start : starts) {
            prepareSinks(start);
        }
        return starts;
    }

    private TableStart plan(Table table, ResumePoint resume) throws IOException, InterruptedException {
        Optional<TableRecord> stored = Fitness.require(pipeline, table, resume);
        Origin origin = checkSource(pipeline, table, stored);
        Definition definition = Definition.of(table);
        if (stored.isPresent()) {
            return new TableStart(
                    table,
                    (resume.goesBack() ? stored.get().rewound() : stored.get()).withDefinition(definition),
                    !resume.holds(table),
                    resume.exactTables().contains(table.name()));
        }
        TableRecord first = new TableRecord(UUID.randomUUID().toString(), 0, definition, null, false, 0, origin);
        return new TableStart(table, first, true, !resume.newTables().contains(table.name()));
    }

    /** Refuses a source that is not there, or is no longer the one that was read. Nothing is written here. */
    public static Origin checkSource(Pipeline pipeline, Table table, Optional<TableRecord> stored)
            throws IOException, InterruptedException {
        if (table.changes() instanceof Changes.Topic topic) {
            TopicInfo now = TopicInfo.of(requireNonNull(pipeline.kafka()), topic.name());
            if (stored.map(record -> record.origin().topic())
                    .filter(then -> !then.id().equals(now.id()))
                    .isPresent()) {
                throw LostEvents.inRecreated(topic.name());
            }
            return new Origin(new TopicInfo(now.id(), Map.of()), null, null);
        }
        if (table.changes() instanceof Changes.Files files) {
            requireFolder(table, new Path(files.folder()));
        } else if (table.changes() instanceof Changes.Snapshots snapshots) {
            requireFolder(table, new Path(snapshots.folder()));
        } else {
            KuduChanges.check(pipeline, table);
        }
        return new Origin(null, null, null);
    }

    private static void requireFolder(Table table, Path folder) throws IOException {
        if (!folder.getFileSystem().exists(folder)
                || !folder.getFileSystem().getFileStatus(folder).isDir()) {
            throw new UsageException("tables." + table.name() + ".changes: there is no folder " + folder);
        }
    }

    private void prepareSinks(TableStart start) throws Exception {
        Table table = start.table();
        boolean empty = Lake.isEmpty(pipeline, table);
        if (empty && start.isNew()) {
            // A first attempt with a wrong key or type must not bind the next.
            ledger.clearTable(table.name());
        }
        IndexShape before = start.stored().index();
        IndexShape now = IndexShape.of(table);
        // Until the index is known to hold every row, a crash has to leave it marked as unfilled.
        boolean filled =
                now == null || empty || (before != null && before.serves(now) && Indexes.exists(pipeline, table));
        ledger.record(table.name(), start.stored().withIndex(filled ? now : null));
        Lake.prepare(pipeline, table);
        if (now != null) {
            Indexes.prepare(pipeline, table);
        }
        if (!filled) {
            mender.mend(pipeline, table);
            ledger.record(table.name(), start.stored().withIndex(now));
        }
    }
}
