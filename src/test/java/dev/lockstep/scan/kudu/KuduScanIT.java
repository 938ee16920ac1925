package dev.lockstep.scan.kudu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.cli.PipelineCommand;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import dev.lockstep.model.Values;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.testing.KuduServer;
import dev.lockstep.testing.KuduTestTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Date;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.ColumnSchema.ColumnSchemaBuilder;
import org.apache.kudu.Type;
import org.apache.kudu.client.AlterTableOptions;
import org.apache.kudu.client.CreateTableOptions;
import org.apache.kudu.util.CharUtil;
import org.apache.kudu.util.DecimalUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KuduScanIT {
    private final KuduServer kudu = KuduServer.shared();

    @Test
    void readsEveryTypeAndFindsARowByItsKey() throws IOException {
        List<ColumnSchema> columns = Stream.of(
                        Type.INT8,
                        Type.INT16,
                        Type.DATE,
                        Type.UNIXTIME_MICROS,
                        Type.VARCHAR,
                        Type.BINARY,
                        Type.DECIMAL,
                        Type.INT32,
                        Type.INT64,
                        Type.STRING,
                        Type.BOOL,
                        Type.FLOAT,
                        Type.DOUBLE)
                .map(KuduScanIT::column)
                .toList();
        KuduTestTable table =
                new KuduTestTable(kudu, columns, new CreateTableOptions().setRangePartitionColumns(List.of()));
        table.upsert(
                (byte) -8,
                (short) 16,
                Date.valueOf("1969-12-31"),
                -1L,
                "短",
                new byte[] {-1},
                new BigDecimal("-1.50"),
                32,
                Long.MIN_VALUE,
                "北京😀",
                true,
                0.1f,
                0.2);
        table.upsert((byte) 1, (short) 1, Date.valueOf("2024-02-29"), 0L, "", new byte[0], BigDecimal.ZERO);
        table.flush();

        KuduScan scan = table.scan();
        Schema schema = scan.schema();
        assertThat(schema.columns().stream().map(column -> column.type().toString()))
                .containsExactly(
                        "int",
                        "int",
                        "date",
                        "timestamptz(6)",
                        "string",
                        "bytes",
                        "decimal(38,2)",
                        "int",
                        "bigint",
                        "string",
                        "boolean",
                        "float",
                        "double");
        String first = "-8 16 1969-12-31 1969-12-31T23:59:59.999999Z 短 /w== -1.50";
        assertThat(read(scan.rows(schema)))
                .containsExactly(
                        first + " 32 -9223372036854775808 北京😀 true 0.1 0.2",
                        "1 1 2024-02-29 1970-01-01T00:00:00Z   0.00 null null null null null null");
        assertThat(text(schema, Objects.requireNonNull(scan.find(schema, RowKey.ofParts(List.of(first.split(" ")))))))
                .startsWith(first);
        assertThat(scan.find(
                        schema, RowKey.ofParts(List.of(first.replace("16", "17").split(" ")))))
                .isNull();
        assertThat(read(scan.rows(wanted("UNIXTIME_MICROS timestamp", "int8 bigint", "int16 string"))))
                .contains("1969-12-31T23:59:59.999999 -8 16");
    }

    @Test
    void showsASnapshotAndTheChangesSinceIt() throws IOException {
        KuduTestTable table = KuduTestTable.withRanges(kudu);
        table.upsert("a", "kept");
        table.upsert("b", "old");
        table.upsert("x", "doomed");
        table.flush();
        KuduSnapshot before = KuduSnapshot.parse(table.scan().snapshot().text());
        table.upsert("b", "new");
        table.upsert("y", "added");
        table.delete("x");
        table.flush();

        Schema schema = table.scan().schema();
        assertThat(read(table.scan().at(before).rows(schema))).containsExactly("a kept", "b old", "x doomed");
        assertThat(read(table.scan().changesSince(before.timestamp(), schema)))
                .containsExactly("b new", "deleted x null", "y added");
        assertThat(table.scan().snapshot().continues(before, schema.names())).isTrue();

        table.alter(new AlterTableOptions().dropColumn("v").addNullableColumn("v", Type.STRING));
        assertThat(table.scan().snapshot().continues(before, schema.names())).isFalse();
        table.dropUpperRange();
        assertThat(table.scan().snapshot().continues(before, List.of("id"))).isFalse();
        assertThatThrownBy(() -> table.scan().at(before).rows(schema))
                .isInstanceOf(SnapshotLostException.class)
                .hasMessageContaining("dropped");
    }

    @Test
    void saysWhenHistoryHasExpired() throws IOException {
        KuduTestTable table = KuduTestTable.withRanges(kudu);
        KuduSnapshot snapshot = table.scan().snapshot();
        KuduScan ancient = table.scan().at(snapshot.withTimestamp(snapshot.timestamp() / 2));
        assertThatThrownBy(() -> read(ancient.rows(ancient.schema())))
                .isInstanceOf(SnapshotLostException.class)
                .hasMessageContaining("history_max_age_sec");
    }

    @Test
    void goesOnAfterARowThatDoesNotFit() throws IOException {
        KuduTestTable table = KuduTestTable.withRanges(kudu);
        table.upsert("a", "seven");
        table.upsert("b", "7");
        table.flush();
        assertThat(read(table.scan().rows(wanted("id string", "v int"))))
                .containsExactly(
                        "kudu:" + table.name() + " id=a: column v: the value is not a whole number in the range of int",
                        "b 7");
    }

    @Test
    void suppliesThePipelinesColumnsAndKey(@TempDir Path folder) throws IOException {
        KuduTestTable table = KuduTestTable.withRanges(kudu);
        String yaml = "{name: p, work-dir: w, kudu: {masters: '%s'}, tables: {t: {changes: {kudu: %s}}}}";
        Path file = Files.writeString(folder.resolve("p.yaml"), yaml.formatted(kudu.masters(), table.name()));
        assertThat(PipelineCommand.load(file).tables().get(0).schema()).isEqualTo(wanted("id string", "v string"));

        Files.writeString(file, yaml.formatted(kudu.masters(), table.name() + "s"));
        assertThatThrownBy(() -> PipelineCommand.load(file))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("tables.t.changes.kudu", "did you mean '" + table.name() + "'");
        assertThatThrownBy(() -> table.scan().rows(wanted("idd string"))).hasMessageContaining("did you mean 'id'");
    }

    private static ColumnSchema column(Type type) {
        boolean key = !List.of(Type.INT32, Type.INT64, Type.STRING, Type.BOOL, Type.FLOAT, Type.DOUBLE)
                .contains(type);
        ColumnSchemaBuilder column =
                new ColumnSchemaBuilder(type.getName(), type).key(key).nullable(!key);
        return switch (type) {
            case DECIMAL ->
                column.typeAttributes(DecimalUtil.typeAttributes(38, 2)).build();
            case VARCHAR -> column.typeAttributes(CharUtil.typeAttributes(10)).build();
            default -> column.build();
        };
    }

    private static Schema wanted(String... columns) {
        return new Schema(
                Stream.of(columns)
                        .map(column -> column.split(" "))
                        .map(parts ->
                                new Column(parts[0], ColumnType.parse(parts[1]).orElseThrow()))
                        .toList(),
                List.of(0));
    }

    private static List<String> read(List<KuduSplit> splits) throws IOException {
        List<String> rows = new ArrayList<>();
        for (KuduSplit split : splits) {
            try (KuduReader reader = SerializationUtils.roundtrip(split).open()) {
                readInto(rows, reader, split.wanted());
            }
        }
        return rows;
    }

    private static void readInto(List<String> rows, KuduReader reader, Schema schema) throws IOException {
        try {
            for (Row row = reader.next(); row != null; row = reader.next()) {
                rows.add((reader.wasDeleted() ? "deleted " : "") + text(schema, row));
            }
        } catch (BadRowException e) {
            rows.add(e.getMessage());
            readInto(rows, reader, schema);
        }
    }

    private static String text(Schema schema, Row row) {
        return String.join(
                " ",
                IntStream.range(0, schema.size())
                        .mapToObj(column ->
                                Values.text(Objects.requireNonNullElse(row.get(column, schema.type(column)), "null")))
                        .toList());
    }
}
