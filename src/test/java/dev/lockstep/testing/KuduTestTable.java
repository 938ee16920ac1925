package dev.lockstep.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.scan.kudu.KuduScan;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.ColumnSchema.ColumnSchemaBuilder;
import org.apache.kudu.Schema;
import org.apache.kudu.Type;
import org.apache.kudu.client.AlterTableOptions;
import org.apache.kudu.client.CreateTableOptions;
import org.apache.kudu.client.KuduException;
import org.apache.kudu.client.KuduSession;
import org.apache.kudu.client.KuduTable;
import org.apache.kudu.client.Operation;
import org.apache.kudu.client.PartialRow;
import org.apache.kudu.client.SessionConfiguration.FlushMode;
import org.jspecify.annotations.Nullable;

/** A new Kudu table and its writer. Writes are certain to be visible after {@link #flush}. */
public final class KuduTestTable {
    private static final int BATCH = 900;

    private final KuduServer server;
    private final CreateTableOptions options;
    private final Schema schema;
    private final KuduSession session;
    private KuduTable table;
    private int waiting;

    public KuduTestTable(KuduServer server, List<ColumnSchema> columns, CreateTableOptions options)
            throws KuduException {
        this.server = server;
        this.options = options;
        this.schema = new Schema(columns);
        this.table = server.client().createTable(Servers.uniqueName("table"), schema, options);
        this.session = server.client().newSession();
        session.setFlushMode(FlushMode.MANUAL_FLUSH);
    }

    /** The strings {@code id} and {@code v}, in two range partitions that meet at "m". */
    public static KuduTestTable withRanges(KuduServer server) throws KuduException {
        List<ColumnSchema> columns = List.of(
                new ColumnSchemaBuilder("id", Type.STRING).key(true).build(),
                new ColumnSchemaBuilder("v", Type.STRING).nullable(true).build());
        return new KuduTestTable(
                server,
                columns,
                new CreateTableOptions()
                        .setRangePartitionColumns(List.of("id"))
                        .addSplitRow(middle(new Schema(columns))));
    }

    /** An example's table, hashed by its key. */
    public static KuduTestTable of(KuduServer server, SampleTable sample, int tablets) throws KuduException {
        List<ColumnSchema> columns = IntStream.range(0, sample.columns().size())
                .mapToObj(column -> new ColumnSchemaBuilder(
                                sample.columns().get(column), sample.isBigint(column) ? Type.INT64 : Type.STRING)
                        .key(column == 0)
                        .nullable(column > 0)
                        .build())
                .toList();
        return new KuduTestTable(
                server,
                columns,
                new CreateTableOptions().addHashPartitions(sample.columns().subList(0, 1), tablets));
    }

    public String name() {
        return table.getName();
    }

    public KuduScan scan() {
        return new KuduScan(server.settings(), name());
    }

    /** The values of the first columns. */
    public void upsert(@Nullable Object... values) throws KuduException {
        apply(table.newUpsert(), values);
    }

    /** A row of a {@link SampleTable}. */
    public void upsertText(List<String> row) throws KuduException {
        upsert(IntStream.range(0, row.size())
                .mapToObj(column -> schema.getColumnByIndex(column).getType() == Type.INT64
                        ? (Object) Long.valueOf(row.get(column))
                        : row.get(column))
                .toArray());
    }

    public void delete(Object... key) throws KuduException {
        apply(table.newDeleteIgnore(), key);
    }

    public void flush() throws KuduException {
        waiting = 0;
        session.flush().forEach(response -> assertThat(response.getRowError()).isNull());
    }

    public void alter(AlterTableOptions change) throws KuduException {
        server.client().alterTable(name(), change);
        table = server.client().openTable(name());
    }

    public void dropUpperRange() throws KuduException {
        alter(new AlterTableOptions().dropRangePartition(middle(schema), schema.newPartialRow()));
    }

    public void addUpperRange() throws KuduException {
        alter(new AlterTableOptions().addRangePartition(middle(schema), schema.newPartialRow()));
    }

    public void keepHistoryFor(int seconds) throws KuduException {
        alter(new AlterTableOptions()
                .alterExtraConfigs(Map.of("kudu.table.history_max_age_sec", String.valueOf(seconds))));
    }

    public void drop() throws KuduException {
        server.client().deleteTable(name(), 0);
    }

    public void create() throws KuduException {
        table = server.client().createTable(name(), schema, options);
    }

    private void apply(Operation operation, @Nullable Object[] values) throws KuduException {
        for (int column = 0; column < values.length; column++) {
            operation.getRow().addObject(column, values[column]);
        }
        session.apply(operation);
        if (++waiting == BATCH) {
            flush();
        }
    }

    private static PartialRow middle(Schema schema) {
        PartialRow middle = schema.newPartialRow();
        middle.addString(0, "m");
        return middle;
    }
}
