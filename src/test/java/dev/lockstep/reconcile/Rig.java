package dev.lockstep.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.config.Changes;
import dev.lockstep.config.Table;
import dev.lockstep.format.Event;
import dev.lockstep.format.EventDecoder;
import dev.lockstep.format.EventLine;
import dev.lockstep.model.Change;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.KeyGroups;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.RowKeyFormat;
import dev.lockstep.model.RowLookup;
import dev.lockstep.model.Write;
import dev.lockstep.model.WriteFormat;
import dev.lockstep.testing.Events;
import dev.lockstep.testing.Project;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.contrib.streaming.state.RocksDBKeyedStateBackend;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.jspecify.annotations.Nullable;

/** A decoder and a reconciler driven by hand, with a map for the sinks. The second column is the one it shows. */
final class Rig implements AutoCloseable {
    private final Project project;
    private final StateBackend backend;
    private final Table table;
    private final EventDecoder decoder;
    private final Sink sink = new Sink(new HashMap<>());
    private final List<String> writes = new ArrayList<>();
    private KeyedOneInputStreamOperatorTestHarness<RowKey, Change, Write> harness;
    private long clock;

    private record Sink(Map<RowKey, Row> rows) implements RowLookup {
        @Override
        public @Nullable Row find(RowKey key) {
            return rows.get(key);
        }

        @Override
        public void close() {}
    }

    record Began(String generation, long layout, boolean replay) implements Start {
        @Override
        public boolean needsReplay(RuntimeContext context) {
            return replay;
        }
    }

    Rig(Project project) throws Exception {
        this(project, new HashMapStateBackend());
    }

    Rig(Project project, StateBackend backend) throws Exception {
        this.backend = backend;
        this.project = project;
        this.table = project.table();
        this.decoder = new EventDecoder(table, ((Changes.OfEvents) table.changes()).events());
        restart(null, new Began("first", 0, false));
    }

    OperatorSubtaskState checkpoint() throws Exception {
        harness.prepareSnapshotPreBarrier(1);
        drain();
        return harness.snapshot(1, 0);
    }

    /** The sinks keep what they have, as they do across a crash. */
    void restart(@Nullable OperatorSubtaskState state, Began began) throws Exception {
        if (harness != null) {
            harness.close();
        }
        harness = new KeyedOneInputStreamOperatorTestHarness<>(
                new Reconciler(project.pipeline().workDir(), table, sink, began),
                Change::key,
                new RowKeyFormat().typeInformation(),
                KeyGroups.COUNT,
                1,
                0);
        harness.setStateBackend(backend);
        harness.setup(new WriteFormat().serializer());
        if (state != null) {
            harness.initializeState(state);
        }
        harness.open();
    }

    /** Sends lines as an event file holds them, and gives the writes that they cause. */
    List<String> send(String... lines) throws Exception {
        return sendOn(0, lines);
    }

    List<String> sendOn(int partition, String... lines) throws Exception {
        return process(out -> {
            for (String line : lines) {
                EventLine parts = EventLine.of(line.getBytes(UTF_8));
                decoder.decode(new Event(parts.key(), parts.value(), "line ", clock++, partition, Events.TIME), out);
            }
        });
    }

    List<String> process(Consumer<Consumer<Change>> source) throws Exception {
        List<Change> changes = new ArrayList<>();
        source.accept(changes::add);
        writes.clear();
        for (Change change : changes) {
            harness.processElement(change, 0);
            drain();
        }
        return List.copyOf(writes);
    }

    /** Sets the clock by which state expires, and has RocksDB compact as it does from time to time. */
    void compactAt(Duration sinceStart) throws Exception {
        harness.prepareSnapshotPreBarrier(1);
        harness.setStateTtlProcessingTime(sinceStart.toMillis());
        rocksDb().compactState(StateTables.live());
        rocksDb().compactState(StateTables.deleted());
    }

    /** In RocksDB, apart from the one that each key group has. */
    int stateEntries() throws Exception {
        harness.prepareSnapshotPreBarrier(1);
        return rocksDb().numKeyValueStateEntries() - KeyGroups.COUNT;
    }

    private RocksDBKeyedStateBackend<?> rocksDb() {
        return (RocksDBKeyedStateBackend<?>) harness.getOperator().getKeyedStateBackend();
    }

    /** Lets the pending sweeps run. */
    List<String> sweep() throws Exception {
        writes.clear();
        harness.setProcessingTime(Math.max(harness.getProcessingTime(), System.currentTimeMillis()) + 60_000);
        drain();
        return List.copyOf(writes);
    }

    Map<String, String> rows() {
        Map<String, String> shown = new TreeMap<>();
        sink.rows().forEach((key, row) -> shown.put(key.text(), show(row)));
        return shown;
    }

    Row row(String key) {
        return sink.rows().get(RowKey.ofParts(List.of(key)));
    }

    private void drain() {
        for (Write write : harness.extractOutputValues()) {
            sink.rows().compute(write.key(), (key, old) -> write.row());
            writes.add(write.key().text() + "=" + (write.row() == null ? "deleted" : show(write.row())));
        }
        harness.getOutput().clear();
    }

    private static String show(Row row) {
        return String.valueOf(row.get(1, ColumnType.STRING));
    }

    @Override
    public void close() throws Exception {
        harness.close();
    }
}
