package dev.lockstep.demo.events;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.lockstep.demo.events.Step.Operation;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/** Spells steps as the records that a MySQL connector would send. */
public final class EventWriter {
    static final String SERVER = "warehouse";

    private static final int EVENTS_PER_BINLOG = 200_000;

    private final Workload workload;
    private final SampleTable table;
    private final Spelling spelling;
    private final SerializableString keySchema;
    private final SerializableString envelopeSchema;

    /** A step with its rows. An insert's {@code before} and a delete's {@code after} are the row itself. */
    private record Entry(Step step, long time, List<@Nullable String> before, List<@Nullable String> after) {
        boolean is(Operation operation) {
            return step.operation() == operation;
        }

        String code() {
            return is(Operation.INSERT) ? "c" : is(Operation.UPDATE) ? "u" : "d";
        }
    }

    public EventWriter(Workload workload, Spelling spelling) {
        this.workload = workload;
        this.table = workload.table();
        this.spelling = spelling;
        this.keySchema = new SerializedString(ConnectSchemas.key(table));
        this.envelopeSchema = new SerializedString(ConnectSchemas.envelope(table));
    }

    /** Gives the key and the value of each of the step's records. */
    public void write(Step step, BiConsumer<byte[], byte @Nullable []> out) {
        write(step, workload.start().toEpochMilli() + step.sequence(), out);
    }

    /** The same for a step that the database commits at this time. */
    public void write(Step step, long epochMillis, BiConsumer<byte[], byte @Nullable []> out) {
        List<@Nullable String> after = workload.row(step.key(), step.after());
        List<@Nullable String> before = step.before() == step.after() ? after : workload.row(step.key(), step.before());
        Entry entry = new Entry(step, epochMillis, before, after);
        byte[] key = payload(keySchema, json -> JsonText.fields(json, table, table.columns(), after.subList(0, 1)));
        out.accept(key, payload(envelopeSchema, json -> {
            switch (spelling) {
                case DEBEZIUM, DEBEZIUM_WITH_SCHEMA -> debezium(json, entry);
                case FLAT -> flat(json, entry);
                case CANAL -> canal(json, entry);
                case MAXWELL -> maxwell(json, entry);
            }
        }));
        if (entry.is(Operation.DELETE) && spelling.hasTombstones()) {
            out.accept(key, null);
        }
    }

    private byte[] payload(SerializableString schema, ThrowingConsumer<JsonGenerator, IOException> fields) {
        if (spelling != Spelling.DEBEZIUM_WITH_SCHEMA) {
            return JsonText.object(fields);
        }
        return JsonText.object(json -> {
            json.writeFieldName("schema");
            json.writeRawValue(schema);
            json.writeObjectFieldStart("payload");
            fields.accept(json);
            json.writeEndObject();
        });
    }

    private void debezium(JsonGenerator json, Entry entry) throws IOException {
        row(json, "before", entry.is(Operation.INSERT) ? null : entry.before());
        row(json, "after", entry.is(Operation.DELETE) ? null : entry.after());
        json.writeObjectFieldStart("source");
        json.writeStringField("version", "3.2.0.Final");
        json.writeStringField("connector", "mysql");
        json.writeStringField("name", SERVER);
        times(json, entry.time());
        json.writeStringField("snapshot", "false");
        json.writeStringField("db", table.database());
        json.writeNullField("sequence");
        json.writeStringField("table", table.tableName());
        json.writeNullField("gtid");
        position(json, "", entry.step());
        json.writeNumberField("row", 0);
        json.writeNumberField("thread", 40 + entry.step().key() % 16);
        json.writeNullField("query");
        json.writeEndObject();
        json.writeNullField("transaction");
        json.writeStringField("op", entry.code());
        times(json, entry.time() + 120);
    }

    private void flat(JsonGenerator json, Entry entry) throws IOException {
        JsonText.fields(json, table, table.columns(), entry.after());
        json.writeStringField("__deleted", String.valueOf(entry.is(Operation.DELETE)));
        json.writeStringField("__op", entry.code());
        json.writeNumberField("__source_ts_ms", entry.time());
        position(json, "__source_", entry.step());
    }

    private void canal(JsonGenerator json, Entry entry) throws IOException {
        json.writeArrayFieldStart("data");
        json.writeStartObject();
        for (int column = 0; column < entry.after().size(); column++) {
            json.writeStringField(table.columns().get(column), entry.after().get(column));
        }
        json.writeEndObject();
        json.writeEndArray();
        json.writeStringField("database", table.database());
        json.writeNumberField("es", entry.time());
        json.writeNumberField("id", entry.step().sequence());
        json.writeBooleanField("isDdl", false);
        json.writeObjectFieldStart("mysqlType");
        for (int column = 0; column < entry.after().size(); column++) {
            json.writeStringField(table.columns().get(column), table.isBigint(column) ? "bigint" : "text");
        }
        json.writeEndObject();
        if (entry.is(Operation.UPDATE)) {
            json.writeArrayFieldStart("old");
            oldValues(json, entry);
            json.writeEndArray();
        } else {
            json.writeNullField("old");
        }
        json.writeArrayFieldStart("pkNames");
        json.writeString(table.columns().get(0));
        json.writeEndArray();
        json.writeStringField("sql", "");
        json.writeStringField("table", table.tableName());
        json.writeNumberField("ts", entry.time() + 120);
        json.writeStringField("type", entry.step().operation().name());
    }

    private void maxwell(JsonGenerator json, Entry entry) throws IOException {
        json.writeStringField("database", table.database());
        json.writeStringField("table", table.tableName());
        json.writeStringField("type", entry.step().operation().name().toLowerCase(Locale.ROOT));
        json.writeNumberField("ts", entry.time() / 1000);
        json.writeNumberField("xid", entry.step().sequence());
        json.writeBooleanField("commit", true);
        row(json, "data", entry.after());
        if (entry.is(Operation.UPDATE)) {
            json.writeFieldName("old");
            oldValues(json, entry);
        }
    }

    private void oldValues(JsonGenerator json, Entry entry) throws IOException {
        json.writeStartObject();
        for (int column = 0; column < entry.before().size(); column++) {
            String old = entry.before().get(column);
            if (!Objects.equals(old, entry.after().get(column))) {
                json.writeStringField(table.columns().get(column), old);
            }
        }
        json.writeEndObject();
    }

    private void row(JsonGenerator json, String name, @Nullable List<@Nullable String> row) throws IOException {
        if (row == null) {
            json.writeNullField(name);
        } else {
            json.writeObjectFieldStart(name);
            JsonText.fields(json, table, table.columns(), row);
            json.writeEndObject();
        }
    }

    private static void position(JsonGenerator json, String prefix, Step step) throws IOException {
        json.writeNumberField(prefix + "server_id", 223_344);
        json.writeStringField(prefix + "file", "mysql-bin." + (100_001 + step.sequence() / EVENTS_PER_BINLOG));
        json.writeNumberField(prefix + "pos", 157 + step.sequence() % EVENTS_PER_BINLOG * 4_200L);
    }

    private static void times(JsonGenerator json, long millis) throws IOException {
        json.writeNumberField("ts_ms", millis);
        json.writeNumberField("ts_us", millis * 1_000);
        json.writeNumberField("ts_ns", millis * 1_000_000);
    }
}
