package dev.lockstep.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.config.ParquetSettings;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.StopException;
import dev.lockstep.scan.table.TableLookup;
import dev.lockstep.testing.Duck;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvolutionTest {
    @TempDir
    Path folder;

    @Test
    void oldRowsReadRightUnderAddedWidenedMovedAndRemovedColumns() throws IOException {
        TestTable old = new TestTable(
                        folder,
                        "id int",
                        "gone string",
                        "n int",
                        "m bigint",
                        "f float",
                        "p decimal(5,1)",
                        "t timestamp(3)",
                        "z timestamptz(3)")
                .prepare();
        old.commit(old.put(
                "1",
                "x",
                "-5",
                "-9223372036854775808",
                "0.5",
                "-1234.5",
                "1960-01-01 00:00:00.123",
                "1960-01-01T00:00:00.123Z"));
        old.publish();

        TestTable next = new TestTable(
                        folder,
                        "added time",
                        "N bigint",
                        "ID int",
                        "m decimal(20,1)",
                        "f double",
                        "p decimal(30,4)",
                        "t timestamp(9)",
                        "z timestamptz(6)")
                .prepare();
        Row expected = next.row(
                null,
                "-5",
                "1",
                "-9223372036854775808",
                "0.5",
                "-1234.5",
                "1960-01-01 00:00:00.123",
                "1960-01-01T00:00:00.123Z");

        assertThat(next.rows()).containsExactly(expected);
        try (TableLookup lookup = new TableLookup(next.folder(), next.table.schema())) {
            assertThat(lookup.find(RowKey.ofParts(List.of("1")))).isEqualTo(expected);
        }
        next.publish();
        assertThat(next.rows()).containsExactly(expected);
        assertThat(Duck.query("from " + Duck.parquet(next.snapshot())).get(0))
                .containsOnlyKeys(next.table.schema().names())
                .containsEntry("N", -5L);
    }

    @Test
    void aColumnThatComesBackDoesNotBringBackOutdatedValues() throws IOException {
        TestTable table = new TestTable(folder, "id int", "name string").prepare();
        table.commit(table.put("1", "outdated"));
        new TestTable(folder, "id int").prepare();

        assertThat(table.prepare().rows()).containsExactly(table.row("1", null));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "bigint;int",
                "double;float",
                "decimal(10,2);decimal(10,3)",
                "decimal(10,2);decimal(12,1)",
                "timestamp(6);timestamp(3)",
                "timestamp(3);timestamptz(3)",
                "bigint;time",
                "bigint;decimal(18,0)",
                "int;string"
            })
    void aTypeThatCannotHoldTheOldValuesIsRefused(String from, String to) throws IOException {
        new TestTable(folder, "id int", "v " + from).prepare();

        assertThatThrownBy(new TestTable(folder, "id int", "v " + to)::prepare)
                .isInstanceOf(StopException.class)
                .hasMessageContaining("column v is " + from + " and cannot become " + to);
    }

    @Test
    void anotherKeyOrBucketCountIsRefused() throws IOException {
        new TestTable(folder, "id int", "v int").prepare();

        assertThatThrownBy(new TestTable(folder, "id int", "id2 int")::prepare)
                .isInstanceOf(StopException.class)
                .hasMessageContaining("its key is (id int) and cannot become (id int, id2 int)");
        assertThatThrownBy(
                        new TestTable(folder, new ParquetSettings(Duration.ofHours(1), 5), "id int", "v int")::prepare)
                .isInstanceOf(StopException.class)
                .hasMessageContaining("it has 2 buckets and cannot get 5");
    }

    @Test
    void aNameThatPaimonReservesIsRefused() {
        assertThatThrownBy(new TestTable(folder, "id int", "_VALUE_KIND int")::prepare)
                .isInstanceOf(StopException.class)
                .hasMessageContaining("_VALUE_KIND");
    }
}
