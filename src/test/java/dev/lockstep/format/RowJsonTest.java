package dev.lockstep.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowJsonTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            string         | a"b                         | "a\\"b"
            string         | 法院公告\\法院公告          | "法院公告\\\\法院公告"
            string         |                             | null
            boolean        | 1                           | true
            bigint         | 9007199254740993            | 9007199254740993
            float          | 0.1                         | 0.1
            double         | NaN                         | "NaN"
            float          | -Infinity                   | "-Infinity"
            decimal(38,10) | 0.00000001                  | 0.0000000100
            date           | 2024/2/9                    | "2024-02-09"
            time           | 7:05                        | "07:05:00"
            timestamp(6)   | 2024-02-29 23:59:00.000001  | "2024-02-29T23:59:00.000001"
            timestamptz(3) | 2024-03-01T07:59:00+08:00   | "2024-02-29T23:59:00Z"
            bytes          | AP8=                        | "AP8="
            """)
    void spellsAValueTheSameInBytesAndInText(String typeName, String value, String expected) throws IOException {
        ColumnType type = ColumnType.parse(typeName).orElseThrow();
        Schema schema = new Schema(List.of(new Column("value", type)), List.of(0));
        Row row = new RowBuilder(schema).of(column -> value == null ? null : Values.parse(type, value));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        StringWriter text = new StringWriter();
        JsonFactory factory = new JsonFactory();

        for (JsonGenerator json : List.of(factory.createGenerator(bytes), factory.createGenerator(text))) {
            new RowJson(schema, List.of("值")).write(row, json);
            json.close();
        }

        assertThat(bytes.toString(UTF_8)).isEqualTo(text.toString()).isEqualTo("{\"值\":" + expected + "}");
    }
}
