package dev.lockstep.scan.files;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import dev.lockstep.model.Schema;
import dev.lockstep.model.StopException;
import dev.lockstep.model.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
    private static final String COLUMNS = "id int; name string; amount decimal(6,2)";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name,amount\n1,\"Li, 李\",1.5\n2,Bo,\n",
                "\uFEFFID ,Name ,AMOUNT \r\n1,\"Li, 李\",1.50\r\n2,Bo,",
                "id,name,amount\r1,\"Li, 李\",15e-1\r2,Bo,\r",
                "id, name, amount\n1,\"Li, 李\", 1.5\n2, Bo,\n",
                "id;name;amount\n1;Li, 李;1.5\n2;Bo;\n",
                "sep=|\nid|name|amount\n1|Li, 李|1.5\n2|Bo|\n",
                "amount\tid\tname\n1.5\t1\tLi, 李\n\\N\t2\tBo\n",
                "id, name, amount\n1, \"Li, 李\", 1.5\n2, Bo, \n",
                "\"id\",\"name\",\"amount\"\n\"1\",\"Li, 李\",\"1.5\"\n\"2\",\"Bo\",\"\"\n",
                "Sales, March\n\nid,name,amount\n\n1,\"Li, 李\",1.5\n   \n2,Bo,\n,,\n\n",
                "Sales,,\nExported,today,\n,,\nid,name,amount\n1,\"Li, 李\",1.5\n2,Bo,\n",
                ",id,name,amount,\n0,1,\"Li, 李\",1.5,\n1,2,Bo,,\n",
                "id,name,amount\n1,\"Li, 李\",1.5,\n2,Bo,,\n",
                "1\001Li, 李\0011.5\n\n2\001Bo\001\\N\n",
                "{\"id\":1,\"name\":\"Li, 李\",\"amount\":1.5}\n\n{\"NAME\":\"Bo\",\"id\":\"2\",\"other\":[1]}",
            })
    void readsTheSameTableHoweverItIsSaved(String text) throws Exception {
        for (Path file : List.of(write(text), write(gzip(text)))) {
            Read read = Read.of(file, COLUMNS);

            assertThat(read.rows()).containsExactly("1|Li, 李|1.50", "2|Bo|NULL");
            assertThat(read.letters()).isEmpty();
        }
    }

    @Test
    void tellsAnEmptyStringFromNull() throws Exception {
        assertThat(Read.declared(write("ORCID,b,c\n1,,\"\"\n2,\"a\n\"\"b\"\"\",\"\\N\"\n"))
                        .rows())
                .containsExactly("1|NULL|", "2|a\n\"b\"|\\N");
        assertThat(Read.declared(write("a,b\n1, 2\n")).rows()).containsExactly("1| 2");
        assertThat(Read.of(write("1\001\001\n"), COLUMNS).rows()).containsExactly("1||NULL");
    }

    @Test
    void refusesBadRowsOneByOne() throws Exception {
        Path file = write(Bytes.concat(
                "id,name,amount\n1,a,1\n2,\"b\"\"\",n/a\n3,c\n4,d,e,1\n5,".getBytes(UTF_8),
                "法院,1\n6,f,1\n7,g,1\n".getBytes(Charset.forName("GBK"))));

        Read read = Read.of(file, COLUMNS);

        assertThat(read.rows()).containsExactly("1|a|1.00", "6|f|1.00", "7|g|1.00");
        assertThat(read.reasons())
                .satisfiesExactly(
                        reason -> assertThat(reason).startsWith("column amount: the value is not a decimal"),
                        reason -> assertThat(reason).startsWith("the row has 2 fields and the header has 3"),
                        reason -> assertThat(reason).startsWith("the row has 4 fields"),
                        reason -> assertThat(reason).startsWith("column name: the text is not UTF-8"));
        assertThat(read.letters().get(0).origin()).isEqualTo(file + " line 3");
        assertThat(read.letters().get(0).payload()).asString(UTF_8).isEqualTo("2,\"b\"\"\",n/a");
        assertThat(read.letters())
                .map(letter -> letter.key() == null ? "unknown" : new String(letter.key(), UTF_8))
                .containsExactly("2", "unknown", "unknown", "5");
    }

    @Test
    void refusesFilesThatWouldLoseRows() throws Exception {
        byte[] members = Bytes.concat(gzip("id,name\n1,a\n"), gzip("2,b\n"));

        assertThat(Read.declared(write(members)).rows()).containsExactly("1|a", "2|b");
        for (int cut = 1; cut < gzip("2,b\n").length; cut++) {
            assertRefused(Arrays.copyOf(members, members.length - cut), "cannot read");
        }
        assertRefused("id,name\n1,a\n2,\"b\n3,c\n".getBytes(UTF_8), "a quote in the row at line 3 is never closed");
        assertRefused("id,name\n1,a\n2,\"b\"c\n".getBytes(UTF_8), "the row at line 3 is not valid CSV");
        assertRefused("id,name\n1,a\n".getBytes(UTF_16), "UTF-16");
        assertRefused("编号,名称\n1,a\n".getBytes(Charset.forName("GBK")), "Save it as UTF-8");
        assertRefused("[\n{\"id\":1}]".getBytes(UTF_8), "JSON array");
        assertRefused("{\n  \"id\": 1\n}".getBytes(UTF_8), "a whole object on each line");
    }

    @Test
    void givesEachLineToOneSplit() throws Exception {
        Path file = write("1\001a\0011\n22\001bb\0012\r\n\n333\001\0013");
        Schema schema = Read.schema(COLUMNS);

        for (int bytes = 1; bytes < Files.size(file); bytes++) {
            assertThat(Read.of(Read.inSmallSplits(file, bytes).splits(schema), schema)
                            .rows())
                    .containsExactly("1|a|1.00", "22|bb|2.00", "333||3.00");
        }
    }

    @Test
    void needsAllOfHiveTextsColumnsOrTheirNumbers() throws Exception {
        Path file = write("1\001a\0012\n");

        assertThat(Read.of(file, "_col2 int").rows()).containsExactly("2");
        assertThatThrownBy(() -> Read.of(file, "id int; name string"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("3 fields without names, and 2 columns are wanted");
    }

    @ParameterizedTest
    @ValueSource(strings = {"name,size\na,1\n", "a\0011\n", "stale\001a\0011\n", "{\"name\":\"a\",\"size\":1}"})
    void computesADigestKey(String text) throws Exception {
        Schema schema =
                new Schema(Read.schema("id string; name string; size int").columns(), List.of(0), List.of(1, 2));

        assertThat(Read.of(Read.scan(write(text)).splits(schema), schema).rows())
                .containsExactly("13ebd07261d57285e4d9210c4c1df5d5|a|1");
    }

    @Test
    void givesJsonNumbersTypesThatKeepEveryDigit() throws Exception {
        Path file = write("""
                {"id":9007199254740993,"price":0.1,"huge":123456789012345678901234567890,"on":true,"mixed":1}
                {"id":2,"price":12345678.123456789012,"mixed":"x","tags":[1, 2],"none":null,"far":1e-400}
                """);

        assertThat(Read.columns(file))
                .isEqualTo("id bigint; price decimal(20,12); huge decimal(30,0); on boolean; mixed string;"
                        + " tags string; none string; far string");
        assertThat(Read.declared(file).rows())
                .containsExactly(
                        "9007199254740993|0.100000000000|123456789012345678901234567890|true|1|NULL|NULL|NULL",
                        "2|12345678.123456789012|NULL|NULL|x|[1, 2]|NULL|1e-400");
    }

    @Test
    void takesNoJsonNumberForADate() throws Exception {
        Read read = Read.of(write("{\"day\":20240315}\n{\"day\":\"2024/3/15\"}"), "day date");

        assertThat(read.rows()).containsExactly("2024-03-15");
        assertThat(read.reasons()).singleElement().asString().contains("not a date with the year first");
    }

    @Test
    void findsAJsonFieldBeyondTheSample() throws Exception {
        String filler = "{\"id\":1,\"price\":1.5,\"text\":\"" + "x".repeat(1 << 20) + "\"}\n";
        Path file = folder.resolve("dt=7/part");
        Files.createDirectories(file.getParent());
        Files.writeString(file, filler.repeat(5) + "{\"id\":2,\"price\":1.255,\"late\":3}\n{\"id\":3,\"late\":\"x\"}");

        Read read = Read.of(folder, "id int; late int; dt int");

        assertThat(read.rows()).hasSize(6).endsWith("2|3|7");
        assertThat(read.letters().get(0).key()).asString(UTF_8).isEqualTo("3");
        assertThat(Read.declared(folder).letters()).isEmpty();
    }

    private void assertRefused(byte[] content, String cause) throws IOException {
        Path file = write(content);
        assertThatThrownBy(() -> Read.declared(file))
                .isInstanceOf(StopException.class)
                .hasMessageContainingAll(file.toString(), cause);
    }

    private Path write(String text) throws IOException {
        return write(text.getBytes(UTF_8));
    }

    private Path write(byte[] content) throws IOException {
        return Files.write(Files.createTempFile(folder, "part", ""), content);
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
