package dev.lockstep.bench;

import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.testing.KuduServer;
import dev.lockstep.testing.KuduTestTable;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.util.function.FunctionUtils;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.Type;
import org.apache.kudu.client.CreateTableOptions;

/** A sample table in Kudu, as the source of a trial's changes. */
final class KuduRows {
    private final SampleTable table;
    private final KuduTestTable kudu;

    KuduRows(SampleTable table, Trial trial) throws IOException {
        this.table = table;
        List<ColumnSchema> columns = IntStream.range(0, table.columns().size())
                .mapToObj(column -> new ColumnSchema.ColumnSchemaBuilder(
                                table.columns().get(column), table.isBigint(column) ? Type.INT64 : Type.STRING)
                        .key(column == 0)
                        .nullable(column != 0)
                        .build())
                .toList();
        kudu = new KuduTestTable(
                KuduServer.shared(),
                columns,
                new CreateTableOptions().addHashPartitions(table.columns().subList(0, 1), Lab.WIDTH));
        trial.pipeline()
                .root()
                .putObject("kudu")
                .put("masters", KuduServer.shared().masters());
        trial.settings().putObject("changes").put("kudu", kudu.name());
    }

    void upsert(Stream<List<String>> rows) throws IOException {
        rows.forEachOrdered(FunctionUtils.uncheckedConsumer(row -> kudu.upsert(IntStream.range(0, row.size())
                .mapToObj(column -> table.isBigint(column) ? (Object) Long.valueOf(row.get(column)) : row.get(column))
                .toArray())));
        kudu.flush();
    }
}
