package dev.lockstep.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.filter.Filter;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Values;
import dev.lockstep.scan.files.FileScan;
import java.math.BigDecimal;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PairingTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text         | 1.0                  | decimal(5,2)   | 1.00                      | true
            text         | 007                  | int            | 7                         | true
            text         | ''                   | int            |                           | true
            text         | n/a                  | int            |                           | false
            text         | 1e999999999          | int            | 0                         | false
            text         | 1.0                  | string         | 1.00                      | false
            text         | ''                   | string         |                           | false
            text         | 1.0                  | text           | 1.00                      | true
            text         | 1.0E3                | text           | 1000                      | true
            text         | 007                  | text           | 7                         | false
            text         | 12e4                 | text           | 120000                    | false
            text         | 12345678901234567890 | text           | 12345678901234567891      | false
            text         | 2024/3/1             | text           | 2024-03-01                | true
            text         | TRUE                 | text           | true                      | true
            text         | ''                   | text           |                           | false
            text         | 0.10000000000000001  | double         | 0.1                       | true
            text         | nan                  | double         | NaN                       | true
            text         | 2024-03-01 08:00+08  | timestamptz(3) | 2024-03-01T00:00:00Z      | true
            int          | -1                   | bigint         | -1                        | true
            int          | 0                    | bigint         |                           | false
            int          |                      | double         |                           | true
            int          | 1                    | boolean        | true                      | true
            bigint       | 9007199254740993     | double         | 9007199254740992          | false
            bigint       | 1152921504606846976  | double         | 1152921504606846976       | true
            decimal(5,2) | 0.10                 | double         | 0.1                       | true
            double       | 0.0                  | double         | -0.0                      | true
            double       | NaN                  | double         | 0                         | false
            float        | 0.1                  | double         | 0.1                       | true
            float        | 0.1                  | double         | 0.10000000149011612       | true
            float        | 0.1                  | double         | 0.1000000001              | false
            timestamp(3) | 2024-03-01 1:00:00.1 | timestamp(9)   | 2024-03-01 1:00:00.1      | true
            timestamp(3) | 2024-03-01 1:00:00.1 | timestamp(6)   | 2024-03-01 1:00:00.100001 | false
            date         | 2024-03-01           | timestamp(6)   | 2024-03-01 00:00          | true
            date         | 1970-01-02           | int            | 1                         | false
            string       | abc                  | bytes          | YWJj                      | true
            """)
    void comparesValuesAndKeysByMeaning(String leftType, String left, String rightType, String right, boolean equal) {
        Side first = side(leftType);
        Side second = side(rightType);
        Pairing pairing = Comparison.of(first, second).pairing();

        assertThat(pairing.compare(row(first, left), row(second, right)).isEmpty())
                .isEqualTo(equal);
        assertThat(Arrays.equals(
                        pairing.leftKey().of(row(first, left)),
                        pairing.rightKey().of(row(second, right))))
                .isEqualTo(equal);
    }

    @ParameterizedTest
    @CsvSource({"1.01,true", "0.99,true", "1.011,false", "NaN,false", ",false"})
    void toleratesNumbersWithinTheDistance(String value, boolean equal) {
        Side side = side("double");
        Pairing pairing = new Pairing(side, side, List.of("value"), new BigDecimal("0.01"));

        assertThat(pairing.compare(row(side, "1"), row(side, value)).isEmpty()).isEqualTo(equal);
    }

    private static Side side(String spelling) {
        ColumnType type = ColumnType.parse(spelling).orElse(ColumnType.STRING);
        Schema schema = new Schema(List.of(new Column("key", type), new Column("value", type)), List.of(0));
        return new Side(spelling, new FileScan(URI.create("unread")), schema, Filter.ALL, !spelling.equals("text"));
    }

    private static Row row(Side side, String text) {
        return new RowBuilder(side.schema())
                .of(column -> text == null ? null : Values.parse(side.schema().type(column), text));
    }
}
