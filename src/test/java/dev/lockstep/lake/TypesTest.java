package dev.lockstep.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.model.RowKey;
import dev.lockstep.model.Write;
import dev.lockstep.scan.table.TableLookup;
import dev.lockstep.scan.table.TableScan;
import dev.lockstep.testing.Duck;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.flink.core.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypesTest {
    private static final String[] COLUMNS = {
        "id string",
        "名 称.x string",
        "b boolean",
        "i int",
        "l bigint",
        "f float",
        "d double",
        "d9 decimal(9,2)",
        "d18 decimal(18,0)",
        "d38 decimal(38,10)",
        "day date",
        "t time",
        "t3 timestamp(3)",
        "t6 timestamp(6)",
        "t9 timestamp(9)",
        "z3 timestamptz(3)",
        "z6 timestamptz(6)",
        "raw bytes"
    };
    private static final String[] LOW = {
        "a",
        "中文 😀",
        "false",
        "-2147483648",
        "-9223372036854775808",
        "-1.5",
        "NaN",
        "-9999999.99",
        "-999999999999999999",
        "-0.0000000001",
        "0001-01-01",
        "00:00:00.000001",
        "1969-12-31 23:59:59.999",
        "0001-01-01 00:00:00.000001",
        "1969-12-31 23:59:59.123456789",
        "1900-01-01T00:00:00.001Z",
        "2024-03-10T02:30:00.000001Z",
        "AAE="
    };

    @TempDir
    java.nio.file.Path folder;

    @Test
    void everyTypeSurvivesWritingCompactingAndLookingUp() throws IOException {
        TestTable table = new TestTable(folder.resolve("a b 表%20"), COLUMNS).prepare();
        String[] nulls = Arrays.copyOf(new String[] {"b"}, COLUMNS.length);
        table.commit(table.put(LOW), table.put(nulls));
        assertThat(table.rows()).containsExactlyInAnyOrder(table.row(LOW), table.row(nulls));

        table.publish();

        assertThat(table.rows()).containsExactlyInAnyOrder(table.row(LOW), table.row(nulls));
        try (TableLookup lookup = new TableLookup(table.folder(), table.table.schema())) {
            assertThat(lookup.find(RowKey.ofParts(List.of("a")))).isEqualTo(table.row(LOW));
        }
        assertThat(new TableScan(table.folder()).schema()).isEqualTo(table.table.schema());
    }

    @Test
    void duckDbReadsTheSnapshotAndAnExportWithTheDeclaredTypes() throws IOException {
        TestTable table = new TestTable(folder, COLUMNS).prepare();
        table.commit(table.put(LOW));
        table.publish();
        new Export(
                        table.pipeline,
                        table.table,
                        Path.fromLocalFile(folder.resolve("out").toFile()))
                .write(RowFile.Format.PARQUET, (rows, fraction) -> {});

        for (java.nio.file.Path files : List.of(table.snapshot(), folder.resolve("out/items"))) {
            assertThat(TestTable.text(
                            "select column_name, column_type from (describe from " + Duck.parquet(files) + ")"))
                    .containsExactly(
                            "id VARCHAR",
                            "名 称.x VARCHAR",
                            "b BOOLEAN",
                            "i INTEGER",
                            "l BIGINT",
                            "f FLOAT",
                            "d DOUBLE",
                            "d9 DECIMAL(9,2)",
                            "d18 DECIMAL(18,0)",
                            "d38 DECIMAL(38,10)",
                            "day DATE",
                            "t TIME",
                            "t3 TIMESTAMP",
                            "t6 TIMESTAMP",
                            "t9 TIMESTAMP",
                            "z3 TIMESTAMP WITH TIME ZONE",
                            "z6 TIMESTAMP WITH TIME ZONE",
                            "raw BLOB");
            assertThat(TestTable.text("select columns(* exclude (z3, z6))::varchar, epoch_us(z3), epoch_us(z6) from "
                            + Duck.parquet(files)))
                    .containsExactly(
                            "a 中文 😀 false -2147483648 -9223372036854775808 -1.5 nan -9999999.99 -999999999999999999"
                                    + " -0.0000000001 0001-01-01 00:00:00.000001 1969-12-31 23:59:59.999 0001-01-01 00:00:00.000001"
                                    + " 1969-12-31 23:59:59.123456 \\x00\\x01 -2208988799999000 1710037800000001");
        }
    }

    @Test
    void everyTypeCanBePartOfTheKey() throws IOException {
        String[] columns = Arrays.stream(COLUMNS).map(column -> "id" + column).toArray(String[]::new);
        TestTable table = new TestTable(folder, columns).prepare();
        List<Write> writes = new ArrayList<>(List.of(table.put(LOW)));
        for (Map.Entry<Integer, String> other : Map.of(
                        2, "true", 3, "7", 9, "5", 11, "10:00", 14, "2000-01-01", 17, "/w==")
                .entrySet()) {
            String[] values = LOW.clone();
            values[other.getKey()] = other.getValue();
            writes.add(table.put(values));
        }
        table.commit(writes.toArray(Write[]::new));
        table.commit(writes.toArray(Write[]::new));
        table.commit(new Write(writes.remove(0).key(), null, 0));
        table.publish();

        assertThat(table.rows())
                .containsExactlyInAnyOrderElementsOf(
                        writes.stream().map(Write::row).toList());
    }
}
