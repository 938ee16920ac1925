package dev.lockstep.job.bootstrap;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.index.IndexSink;
import dev.lockstep.job.Engine;
import dev.lockstep.job.join.KeyJoin;
import dev.lockstep.lake.LakeSink;
import dev.lockstep.model.ChangeFormat;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.KeyGroups;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowFormat;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.StopException;
import dev.lockstep.model.Write;
import dev.lockstep.model.WriteFormat;
import dev.lockstep.reconcile.LoadedState;
import dev.lockstep.reconcile.StateTables;
import dev.lockstep.scan.table.TableScan;
import dev.lockstep.source.scan.ScanMapper;
import dev.lockstep.source.scan.ScanSource;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.contrib.streaming.state.EmbeddedRocksDBStateBackend;
import org.apache.flink.core.fs.Path;
import org.apache.flink.state.api.OperatorIdentifier;
import org.apache.flink.state.api.SavepointWriter;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;

/** The batch job: each copy is joined with its table; the differences go to the sinks, and every key to a savepoint. */
final class LoadGraph {
    private LoadGraph() {}

    static void build(StreamExecutionEnvironment environment, List<Load> loads, Path savepoint) throws IOException {
        // The State Processor API sends its few descriptions of state files with Kryo.
        environment.getConfig().getSerializerConfig().setGenericTypes(true);
        EmbeddedRocksDBStateBackend backend = new EmbeddedRocksDBStateBackend()
                .configure(
                        Configuration.fromMap(Map.ofEntries(Engine.STATE_COMPRESSION)),
                        LoadGraph.class.getClassLoader());
        SavepointWriter state = SavepointWriter.newSavepoint(environment, backend, KeyGroups.COUNT);
        TypeInformation<Write> type = new WriteFormat().typeInformation();
        for (Load load : loads) {
            Table table = load.table();
            DataStream<Tuple2<Write, Boolean>> joined = join(environment, load, Types.TUPLE(type, Types.BOOLEAN));
            DataStream<Write> differing = joined.filter(write -> write.f1).map(write -> write.f0, type);
            LakeSink.attach(differing, load.pipeline(), table);
            IndexSink.attach(differing, load.pipeline(), table);
            DataStream<Write> live = joined.map(write -> write.f0, type).filter(write -> write.row() != null);
            state.withOperator(
                    OperatorIdentifier.forUid(table.uid(StateTables.OPERATOR)),
                    LoadedState.of(
                            live,
                            table,
                            load.copy().stamp(),
                            load.stored().generation(),
                            load.stored().layout()));
        }
        state.write(savepoint.toString());
    }

    /** The name under which the copy's scan reports its progress. */
    static String scanName(Table table) {
        return table.name() + " copy";
    }

    private static DataStream<Tuple2<Write, Boolean>> join(
            StreamExecutionEnvironment environment, Load load, TypeInformation<Tuple2<Write, Boolean>> type)
            throws IOException {
        Pipeline pipeline = load.pipeline();
        Table table = load.table();
        Schema schema = table.schema();
        Path letters = pipeline.workDir().deadLetters(table.name());
        TypeInformation<Row> rows = new RowFormat().typeInformation();
        DataStream<Row> copied = ScanSource.stream(
                        environment,
                        scanName(table),
                        load.copy().splits(),
                        new GoodRows.Keying(schema, load.copy().stamp()),
                        new ChangeFormat().typeInformation())
                .flatMap(new GoodRows(letters, load.overRows()), rows);
        DataStream<Row> stored = ScanSource.stream(
                environment,
                table.name() + " table",
                new TableScan(pipeline.workDir().table(table.name())).splits(schema),
                new StoredRows(),
                rows);
        KeyJoin.Key key = row -> RowKey.of(schema, row).bytes();
        long time = load.copy().stamp().position() == null
                ? System.currentTimeMillis()
                : load.copy().stamp().time();
        return KeyJoin.of(
                table.name() + " compare",
                new KeyJoin.Input(copied, schema.size(), key),
                new KeyJoin.Input(stored, schema.size(), key),
                new Differences(table, letters, time),
                type);
    }

    private record StoredRows() implements ScanMapper<Row> {
        @Override
        public void row(Row row, Collector<Row> out) {
            out.collect(row);
        }

        @Override
        public void badRow(DeadLetter letter, Collector<Row> out) {
            throw new StopException(letter.origin() + ": " + letter.reason());
        }
    }
}
