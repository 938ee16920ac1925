package dev.lockstep.job.sync;

import static java.util.Objects.requireNonNull;

import dev.lockstep.config.Changes;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.index.IndexSink;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.OldState;
import dev.lockstep.job.ledger.TableRecord.Origin;
import dev.lockstep.lake.LakeSink;
import dev.lockstep.model.Change;
import dev.lockstep.model.ChangeFormat;
import dev.lockstep.model.RowKeyFormat;
import dev.lockstep.model.Write;
import dev.lockstep.model.WriteFormat;
import dev.lockstep.reconcile.Reconciler;
import dev.lockstep.reconcile.StateTables;
import dev.lockstep.scan.table.TableLookup;
import dev.lockstep.source.events.FolderSource;
import dev.lockstep.source.events.TopicSource;
import dev.lockstep.source.kudu.KuduChanges;
import dev.lockstep.source.snapshots.SnapshotChanges;
import java.time.LocalDate;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The streaming job: for each table, source to reconciler to table and index. */
record SyncGraph(StreamExecutionEnvironment environment, Pipeline pipeline, String jobId) {
    void build(List<TableStart> tables) {
        List<DataStream<Write>> writes = tables.stream().map(this::sync).toList();
        writes.get(0)
                .transform(
                        "pulse",
                        new WriteFormat().typeInformation(),
                        new PulseOperator(new Ledger(pipeline.workDir()), jobId))
                .uid("pulse");
    }

    private DataStream<Write> sync(TableStart start) {
        Table table = start.table();
        Reconciler reconciler = new Reconciler(
                pipeline.workDir(),
                table,
                new TableLookup(pipeline.workDir().table(table.name()), table.schema()),
                start.forReconciler(
                        new Path(OldState.attempts(pipeline.workDir()), jobId), environment.getParallelism()));
        DataStream<Write> writes = changes(start)
                .keyBy(Change::key, new RowKeyFormat().typeInformation())
                .transform(table.name() + " reconcile", new WriteFormat().typeInformation(), reconciler)
                .uid(table.uid(StateTables.OPERATOR));
        LakeSink.attach(writes, pipeline, table);
        IndexSink.attach(writes, pipeline, table);
        return writes;
    }

    private DataStream<Change> changes(TableStart start) {
        Table table = start.table();
        Origin origin = start.stored().origin();
        if (table.changes() instanceof Changes.Topic topic) {
            return events(
                    table,
                    "topic",
                    new TopicSource(
                            requireNonNull(pipeline.kafka()),
                            table,
                            topic,
                            requireNonNull(origin.topic()),
                            start.isNew()));
        }
        if (table.changes() instanceof Changes.Kudu) {
            return KuduChanges.stream(
                    environment, pipeline, table, origin.kudu(), start.stored().rewinds());
        }
        if (table.changes() instanceof Changes.Files files) {
            return events(table, "files", new FolderSource(table, files, start.isNew()))
                    .setParallelism(1)
                    .setMaxParallelism(1);
        }
        String loadedDay = origin.loadedDay();
        return SnapshotChanges.stream(
                environment, pipeline, table, loadedDay == null ? null : LocalDate.parse(loadedDay));
    }

    private SingleOutputStreamOperator<Change> events(Table table, String kind, Source<Change, ?, ?> source) {
        return environment
                .fromSource(
                        source,
                        WatermarkStrategy.noWatermarks(),
                        table.name() + " " + kind,
                        new ChangeFormat().typeInformation())
                .uid(table.uid(kind));
    }
}
