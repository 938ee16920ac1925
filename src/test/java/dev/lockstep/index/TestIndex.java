package dev.lockstep.index;

import dev.lockstep.config.ElasticsearchSettings;
import dev.lockstep.config.IndexSettings;
import dev.lockstep.config.IndexSettings.OnDelete;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Write;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.scan.index.IndexScan;
import dev.lockstep.testing.Servers;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** A prepared index, by default of the columns {@code id} and {@code v}, with a job's writer. */
final class TestIndex implements AutoCloseable {
    /** Already the 1st of March in Shanghai. */
    static final long TIME = Instant.parse("2024-02-29T20:00:00Z").toEpochMilli();

    static final Schema SCHEMA =
            new Schema(List.of(new Column("id", ColumnType.STRING), new Column("v", ColumnType.STRING)), List.of(0));

    final List<DeadLetter> rejected = new CopyOnWriteArrayList<>();
    final AtomicLong stalledMillis = new AtomicLong();
    final Target target;
    final Index index;
    final String name;
    private final JobWriter writer;

    TestIndex(Target target) throws IOException {
        this.target = target;
        this.name = target.name();
        this.index = new Index(target);
        this.writer = new JobWriter(target, rejected::add, stalledMillis::set);
        index.prepare();
    }

    TestIndex(String url, OnDelete onDelete, String definition) throws IOException {
        this(target(
                ElasticsearchSettings.of(URI.create(url)), Servers.uniqueName("index"), SCHEMA, onDelete, definition));
    }

    TestIndex(String url, OnDelete onDelete) throws IOException {
        this(url, onDelete, null);
    }

    static Target target(
            ElasticsearchSettings server, String name, Schema schema, OnDelete onDelete, String definition) {
        IndexSettings settings = new IndexSettings(name, onDelete, schema.names(), "is_valid", "dt", definition);
        return new Target(server, settings, schema, ZoneId.of("Asia/Shanghai"), name + "-Lockstep");
    }

    static Write upsert(String id, String value) {
        Row row = new RowBuilder(SCHEMA).of(column -> column == 0 ? id : value);
        return new Write(RowKey.of(SCHEMA, row), row, TIME);
    }

    static Write[] upserts(int count, String value) {
        return IntStream.range(0, count).mapToObj(id -> upsert("k" + id, value)).toArray(Write[]::new);
    }

    /** On the day after {@link #TIME}. */
    static Write delete(String id) {
        return new Write(RowKey.ofParts(List.of(id)), null, TIME + 86_400_000);
    }

    /** As one batch that follows a checkpoint. */
    void write(Write... writes) throws IOException {
        Waiting batch = new Waiting();
        List.of(writes).forEach(write -> batch.add(write, TIME));
        writer.checkpointed();
        writer.write(batch.edits());
    }

    List<Row> rows() throws IOException {
        List<Row> rows = new ArrayList<>();
        for (ScanSplit split :
                new IndexScan(target.server(), target.index(), target.schema()).splits(target.schema())) {
            try (RowReader reader = split.open()) {
                for (Row row = reader.next(); row != null; row = reader.next()) {
                    rows.add(row);
                }
            }
        }
        return rows;
    }

    /** {@code v} by {@code id}, as a scan reads them. */
    Map<Object, Object> values() throws IOException {
        Map<Object, Object> values = new TreeMap<>();
        rows().forEach(row ->
                values.merge(row.get(0, ColumnType.STRING), row.get(1, ColumnType.STRING), (first, second) -> "twice"));
        return values;
    }

    @Override
    public void close() throws IOException {
        try (index) {
            writer.close();
        }
    }
}
