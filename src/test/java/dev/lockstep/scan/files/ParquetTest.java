package dev.lockstep.scan.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.filter.Filter;
import dev.lockstep.model.Schema;
import dev.lockstep.model.StopException;
import dev.lockstep.model.UsageException;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.testing.Duck;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.paimon.shade.org.apache.parquet.example.data.Group;
import org.apache.paimon.shade.org.apache.parquet.example.data.simple.NanoTime;
import org.apache.paimon.shade.org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.paimon.shade.org.apache.parquet.hadoop.ParquetWriter;
import org.apache.paimon.shade.org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.paimon.shade.org.apache.parquet.io.LocalOutputFile;
import org.apache.paimon.shade.org.apache.parquet.io.api.Binary;
import org.apache.paimon.shade.org.apache.parquet.schema.MessageType;
import org.apache.paimon.shade.org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "compression snappy",
                "compression zstd, parquet_version v2",
                "compression gzip",
                "compression lz4_raw",
                "compression uncompressed"
            })
    void readsEveryType(String options) throws Exception {
        Path file = write("000000_0", options, """
                select (-128)::tinyint a, 255::utinyint b, 4294967295::uinteger c, 18446744073709551615::ubigint d,
                  -1.5::decimal(4,2) e, 12345678.9::decimal(18,3) f,
                  '-1234567890123456789012345678.0123456789'::decimal(38,10) g, 0.1::float h, 0.1::double i, true j,
                  date '1500-03-01' k, time '23:59:58.000001' l, '1969-12-31 23:59:59.999'::timestamp_ms m,
                  '2024-02-29 01:02:03.123456789'::timestamp_ns n, timestamptz '2024-02-29 08:00:00.5+08' o,
                  '法院' p, '\\xFF'::blob q, '123e4567-e89b-12d3-a456-426614174000'::uuid r, null::varchar s""");

        assertThat(Read.columns(file))
                .isEqualTo("a int; b int; c bigint; d decimal(20,0); e decimal(4,2); f decimal(18,3);"
                        + " g decimal(38,10); h float; i double; j boolean; k date; l time; m timestamp(3);"
                        + " n timestamp(9); o timestamptz(6); p string; q bytes; r string; s string");
        assertThat(Read.declared(file).rows())
                .containsExactly("-128|255|4294967295|18446744073709551615|-1.50|12345678.900"
                        + "|-1234567890123456789012345678.0123456789|0.1|0.1|true|1500-03-01|23:59:58.000001"
                        + "|1969-12-31T23:59:59.999|2024-02-29T01:02:03.123456789|2024-02-29T00:00:00.500Z"
                        + "|法院|/w==|123e4567-e89b-12d3-a456-426614174000|NULL");
    }

    @Test
    void readsWhatImpalaWrites() throws Exception {
        MessageType type = MessageTypeParser.parseMessageType("message schema { optional binary name;"
                + " optional int96 seen; optional int96 instant; optional binary price (DECIMAL(9,2)); }");
        Path file = folder.resolve("data.0.parq");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(type)
                .build()) {
            NanoTime leapDay = new NanoTime(2_460_370, 3_600_000_001_000L);
            writer.write(new SimpleGroup(type)
                    .append("name", "法院")
                    .append("seen", leapDay)
                    .append("instant", leapDay)
                    .append(
                            "price",
                            Binary.fromConstantByteArray(
                                    BigInteger.valueOf(-1999).toByteArray())));
            writer.write(new SimpleGroup(type).append("name", Binary.fromConstantByteArray(new byte[] {(byte) 0xB7})));
        }

        Read read = Read.of(file, "name string; seen timestamp(6); instant timestamptz(6); price decimal(12,3)");

        assertThat(read.rows()).containsExactly("法院|2024-02-29T01:00:00.000001|2024-02-29T01:00:00.000001Z|-19.990");
        assertThat(read.reasons()).singleElement().asString().startsWith("column name: the text is not UTF-8");
    }

    @Test
    void convertsExactlyOrRefusesTheRowAndGoesOn() throws Exception {
        Path file = write("a.parquet", "", """
                select * from (values (1, 1::bigint, 1.50::double, 1::bigint, 'one'), (2, 3000000000, 1, 1, 'two'),
                  (3, 1, 1.255, 1, 'three'), (4, 1, 1, 9007199254740993, 'four'), (5, 5, 0.1, 5, 'five'))
                  rows(id, small, amount, wide, name)""");

        Read read = Read.of(file, "id string; small int; amount decimal(5,2); wide double; name string");

        assertThat(read.rows()).containsExactly("1|1|1.50|1.0|one", "5|5|0.10|5.0|five");
        assertThat(read.reasons())
                .map(reason -> reason.substring(0, reason.indexOf(':')))
                .containsExactly("column small", "column amount", "column wide");
        assertThat(read.letters().get(0).origin()).isEqualTo(file + " row 2");
        assertThat(read.letters().get(0).key()).asString(UTF_8).isEqualTo("2");
        assertThat(read.letters().get(0).payload()).asString(UTF_8).contains("\"small\":\"3000000000\"", "two");
    }

    @Test
    void splitsAtRowGroups() throws Exception {
        Path file = write(
                "big", "row_group_size 2048", "select range id, nullif(range % 7, 0)::varchar tag from range(10000)");
        Schema schema = Read.schema("id bigint; tag string");

        List<ScanSplit> splits = Read.inSmallSplits(file, 1).splits(schema);

        assertThat(splits).hasSize(5);
        assertThat(Read.of(splits, schema).rows())
                .isEqualTo(IntStream.range(0, 10_000)
                        .mapToObj(id -> id + "|" + (id % 7 == 0 ? "NULL" : id % 7))
                        .toList());
    }

    @Test
    void readsAHiveFolder() throws Exception {
        write("表 1/dt=2024-01-01/city=a%2Fb+c%3A/000000_0", "", "select 1 ID, 'x' \"Name\"");
        write(
                "表 1/dt=2024-01-02/city=__HIVE_DEFAULT_PARTITION__/1/000000_0",
                "",
                "select 'y' \"name\", 2::bigint id, 7 added");
        write("表 1/_temporary/0/part-0", "", "select 3 id");
        Path table = folder.resolve("表 1");
        Files.writeString(table.resolve("dt=2024-01-01/.000000_0.crc"), "crc");
        Files.createFile(table.resolve("dt=2024-01-01/000001_0"));

        assertThat(Read.columns(table)).isEqualTo("ID bigint; Name string; added int; dt string; city string");
        assertThat(Read.of(table, "id int; name string; added int; dt date; city string")
                        .rows())
                .containsExactly("1|x|NULL|2024-01-01|a/b+c:", "2|y|7|2024-01-02|NULL");
        assertThat(Read.of(table, "dt date").rows()).containsExactly("2024-01-01", "2024-01-02");
        assertThat(Read.columns(table.resolve("dt=2024-01-01"))).isEqualTo("ID int; Name string; city string");
        assertThat(Read.of(table.resolve("dt=2024-01-01"), "id int; dt date").rows())
                .containsExactly("1|2024-01-01");
        assertThatThrownBy(() -> Read.of(table, "id int; nmae string"))
                .isInstanceOf(UsageException.class)
                .hasMessage(table + " has no column 'nmae'; did you mean 'Name'?");
        assertThatThrownBy(() -> Read.of(table, "id int; name string; names string"))
                .hasMessageContaining("has no column 'names'")
                .hasMessageNotContaining("'Name'");
    }

    @Test
    void neverOpensAPartitionThatIsLeftOut() throws Exception {
        write("dt=2024-01-02/a", "", "select 2 id");
        Files.writeString(Files.createDirectory(folder.resolve("dt=2024-01-01")).resolve("a"), "PAR1\0 damaged");
        Schema schema = Read.schema("id int; dt date");

        List<ScanSplit> filtered =
                Read.scan(folder).splits(schema, Filter.parse("dt > '2024-01-01' and id > 0", schema));
        List<ScanSplit> named =
                Read.scan(folder).within(Map.of("DT", "2024-01-02")).splits(schema);

        assertThat(Read.of(filtered, schema).rows()).containsExactly("2|2024-01-02");
        assertThat(Read.of(named, schema).rows()).containsExactly("2|2024-01-02");
    }

    @Test
    void refusesWhatItCannotRead() throws Exception {
        Path nested = write("nested", "", "select 1 id, [1, 2] tags");
        byte[] bytes = Files.readAllBytes(nested);
        Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(bytes, bytes.length - 9));
        write("acid/delta_0000001_0000001_0000/bucket_00000", "", "select 1 id");
        write("iceberg/metadata/v1.metadata.json", "", "select 1 id");

        assertThat(Read.of(nested, "id int").rows()).containsExactly("1");
        assertThatThrownBy(() -> Read.declared(nested)).hasMessageContaining("column tags", "list, map or struct");
        assertThatThrownBy(() -> Read.declared(cut))
                .isInstanceOf(StopException.class)
                .hasMessageStartingWith("cannot read " + cut);
        assertThatThrownBy(() -> Read.declared(folder.resolve("acid"))).hasMessageContaining("transactional");
        assertThatThrownBy(() -> Read.declared(folder.resolve("iceberg"))).hasMessageContaining("transactional");
        assertThatThrownBy(() -> Read.declared(folder.resolve("none"))).hasMessageEndingWith("none does not exist");
    }

    private Path write(String name, String options, String query) throws Exception {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Duck.execute("copy (" + query + ") to '" + file + "' (format parquet" + (options.isEmpty() ? "" : ", ")
                + options + ")");
        return file;
    }
}
