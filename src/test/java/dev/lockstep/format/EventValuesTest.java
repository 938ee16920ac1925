package dev.lockstep.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.config.EventSettings;
import dev.lockstep.config.EventSettings.Decimals;
import dev.lockstep.config.EventSettings.Format;
import dev.lockstep.testing.Events;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventValuesTest {
    private static final EventSettings DEBEZIUM = EventSettings.of(Format.DEBEZIUM);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            string         | 'a\\u4e2d\\ud83d\\ude00\\\\'           | a中😀\\
            string         | 1.50                                   | 1.50
            string         | {'k': [1, 2]}                          | {"k": [1, 2]}
            string         | ''                                     | ``
            string         | null                                   | NULL
            boolean        | 1                                      | true
            boolean        | 'false'                                | false
            int            | '-5'                                   | -5
            int            | 5.0                                    | 5
            bigint         | 9007199254740993                       | 9007199254740993
            float          | 3.140000104904175                      | 3.14
            double         | 'NaN'                                  | NaN
            double         | 1e-3                                   | 0.001
            decimal(12,2)  | 'B88='                                 | 19.99
            decimal(12,2)  | '19.9'                                 | 19.90
            decimal(12,2)  | -0.05                                  | -0.05
            decimal(12,2)  | {'scale':1,'value':'AMc='}             | 19.90
            decimal(38,9)  | 12345678901234567890123456789.123456789 | 12345678901234567890123456789.123456789
            date           | -165                                   | 1969-07-20
            date           | '2024/2/29'                            | 2024-02-29
            time           | 86398123456                            | 23:59:58.123456
            time(3)        | 86398123                               | 23:59:58.123
            timestamp(3)   | -1                                     | 1969-12-31T23:59:59.999
            timestamp(6)   | 1709251198123456                       | 2024-02-29T23:59:58.123456
            timestamp(9)   | 1709251198123456789                    | 2024-02-29T23:59:58.123456789
            timestamp(6)   | '2024-02-29T23:59:58.05'               | 2024-02-29T23:59:58.05
            timestamp(0)   | '2024-02-29 23:59:00'                  | 2024-02-29T23:59:00
            timestamptz(6) | '2024-03-01T08:00:00.654321+08:00'     | 2024-03-01T00:00:00.654321Z
            timestamptz(6) | '2024-03-01 08:00:00+08'               | 2024-03-01T00:00:00Z
            timestamptz(6) | '2024-03-01T05:30:00+0530'             | 2024-03-01T00:00:00Z
            bytes          | 'AP8='                                 | AP8=
            """)
    void withoutASchemaAValueFollowsTheDeclaredType(String type, String json, String expected) {
        assertThat(decode(type, json, DEBEZIUM)).containsExactly("a=" + expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            string         | '\\ud83d'              | not valid Unicode
            boolean        | 2                      | true, false, 1 or 0
            int            | 2147483648             | in the range of int
            int            | 1.5                    | whole number
            int            | ''                     | whole number
            bigint         | 1e999999999            | whole number
            float          | 1e39                   | not a float
            double         | '1d'                   | not a double
            decimal(12,2)  | '1234'                 | both as base64 and as digits
            decimal(12,2)  | 0.001                  | more digits than decimal(12,2)
            decimal(12,2)  | 1e999999999            | more digits than decimal(12,2)
            decimal(12,2)  | '1,5'                  | not a decimal
            date           | '01/02/2024'           | year first
            date           | '2023-02-29'           | year first
            time           | 86400000000            | out of range
            timestamp(3)   | '2024-02-29 23:59:58.1234' | more digits than timestamp(3)
            timestamp(6)   | '2024-02-29T23:59:58Z' | no offset
            timestamptz(6) | '2024-02-29T23:59:58'  | an offset
            bytes          | '?'                    | base64
            """)
    void aValueThatDoesNotFitIsADeadLetter(String type, String json, String reason) {
        assertThat(decode(type, json, DEBEZIUM)).singleElement().asString().contains("rejected: column v", reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            timestamp(6)  | 'name':'io.debezium.time.Timestamp'     | 1709251198123 | 2024-02-29T23:59:58.123
            timestamp(3)  | 'name':'io.debezium.time.NanoTimestamp' | 1000000       | 1970-01-01T00:00:00.001
            time          | 'name':'io.debezium.time.Time'          | 1000          | 00:00:01
            string        | 'name':'io.debezium.time.Date'          | 1             | 1970-01-02
            decimal(12,2) | 'type':'string'                         | '1234'        | 1234.00
            decimal(12,4) | 'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2'} | '1234' | -26588.2400
            bigint        | 'name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'0'} | 'B88=' | 1999
            """)
    void aConnectSchemaOverridesTheDeclaredType(String type, String field, String json, String expected) {
        String schema = "'schema':{'fields':[{'field':'after','fields':[{'field':'V'," + field + "}]}]}";
        String payload = "'payload':" + Events.row(1, "'id':'a','v':" + json);
        String usual = "{" + schema + "," + payload + "}";
        assertThat(new Decoding(type, DEBEZIUM).show(usual, usual, "{ " + payload + " , " + schema + " }"))
                .containsExactly("a=" + expected);
    }

    @Test
    void aSettingDecidesAnAmbiguousDecimal() {
        assertThat(decode("decimal(12,2)", "'1234'", withDecimals(Decimals.DIGITS)))
                .containsExactly("a=1234.00");
        assertThat(decode("decimal(12,2)", "'1234'", withDecimals(Decimals.BASE64)))
                .containsExactly("a=-26588.24");
    }

    private static EventSettings withDecimals(Decimals decimals) {
        return new EventSettings(Format.DEBEZIUM, null, decimals, EventSettings.DEFAULT_PLACEHOLDER);
    }

    private static List<String> decode(String type, String json, EventSettings settings) {
        return new Decoding(type, settings).show(Events.row(1, "'id':'a','v':" + json));
    }
}
