package dev.lockstep.filter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import dev.lockstep.model.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterTest {
    private static final Schema SCHEMA = new Schema(
            Stream.of(
                            "ptype string",
                            "structedent string",
                            "date date",
                            "order bigint",
                            "法院 string",
                            "weight float",
                            "at timestamptz",
                            "live boolean",
                            "raw bytes")
                    .map(column -> column.split(" "))
                    .map(parts ->
                            new Column(parts[0], ColumnType.parse(parts[1]).orElseThrow()))
                    .toList(),
            List.of(0));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ptype in ('14','15') and nvl(structedent,'')<>''  | false
            ptype in ('14','15') and nvl(structedent,'')=''   | true
            not structedent = 'a'                             | false
            ptype not in ('15', null)                         | false
            PTYPE = '14' and `Ptype` = "ptype"                | true
            date = '2024/2/29' and date < date '2024-03-01'   | true
            date < timestamp '2024-02-29 00:00:01'            | true
            order = 9007199254740993                          | true
            order = 9007199254740992                          | false
            order > 9007199254740992.5 and order > '-1'       | true
            法院 like '北_%\\_' escape '\\'                    | true
            法院 <> 'a\\' and length(法院) = 3                 | true
            weight = 0.1                                      | true
            at = '2024-02-29 08:00:00+08:00'                  | true
            live and live = 1 and live is not false           | true
            length(raw) = 2 and raw = 'hi' -- it's a comment  | true
            """)
    void evaluates(String where, boolean passes) {
        Row row = row(Map.of(
                "ptype",
                "14",
                "date",
                "2024-02-29",
                "order",
                "9007199254740993",
                "法院",
                "北京_",
                "weight",
                "0.1",
                "at",
                "2024-02-29T00:00:00Z",
                "live",
                "true",
                "raw",
                "aGk="));
        assertThat(SerializationUtils.roundtrip(Filter.parse(where, SCHEMA)).passes(row))
                .isEqualTo(passes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ptyp = '1'                  | did you mean 'ptype'?
            lenght(ptype) = 1           | did you mean 'length'?
            ptype = 14                  | write '14'
            order = 'abc'               | not a whole number
            order = ptype               | type bigint is needed
            at > '2024-02-29'           | an offset
            ptype                       | type boolean is needed
            ptype = '1' garbage         | garbage
            ptype = '1'; drop table x   | cannot be read from ;
            ptype = '1                  | quote is not closed
            (ptype = '1'                | the condition
            order + 1 = 2               | is not supported
            order = 1e999999999         | out of range
            nvl(ptype) = ''             | takes two values
            lower(distinct ptype) = ''  | is not supported
            ptype like 'a\\_'           | backslash
            ptype like structedent      | single quotes
            """)
    void refuses(String where, String cause) {
        assertThatThrownBy(() -> Filter.parse(where, SCHEMA))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void takesLongAndDeepConditionsUpToALimit() {
        Row row = row(Map.of("order", "1"));
        assertThat(Filter.parse("order = 0 or ".repeat(3000) + "order = 1", SCHEMA)
                        .passes(row))
                .isTrue();
        assertThat(Filter.parse("(live or ".repeat(32) + "order = 1" + ")".repeat(32), SCHEMA)
                        .passes(row))
                .isTrue();
        assertThat(Filter.parse("(".repeat(32) + "order = 1" + ")".repeat(32), SCHEMA)
                        .passes(row))
                .isTrue();
        assertThatThrownBy(() -> Filter.parse("(".repeat(33) + "live" + ")".repeat(33), SCHEMA))
                .hasMessageContaining("levels of parentheses");
    }

    @Test
    void likeEndsOnAPatternThatStallsABacktrackingMatcher() {
        Filter filter = Filter.parse("ptype like '" + "%a".repeat(40) + "b'", SCHEMA);
        assertThat(filter.passes(row(Map.of("ptype", "a".repeat(10_000))))).isFalse();
    }

    @Test
    void canonicalTextChangesOnlyWithTheMeaning() {
        String canonical = Filter.parse("ptype in ('15','14') and nvl(structedent,'')<>''", SCHEMA)
                .canonical();
        assertThat(canonical)
                .isEqualTo("AND(IN(\"ptype\", '14', '15'), NOT(EQUAL(COALESCE(\"structedent\", ''), '')))")
                .isEqualTo(Filter.parse("(PTYPE IN ('14', '15')) AND coalesce(`structedent`, '') != ''", SCHEMA)
                        .canonical());
    }

    @Test
    void prunesByTheColumnsThatAreKnown() {
        Filter filter = Filter.parse("date >= '2024-02-01' and not (live or ptype = 'x')", SCHEMA);
        assertThat(filter.columns()).containsExactly(0, 2, 7);
        assertThat(filter.mayPass(row(Map.of("date", "2024-02-01")), Set.of(2))).isTrue();
        assertThat(filter.mayPass(row(Map.of("date", "2024-01-31")), Set.of(2))).isFalse();
        assertThat(filter.mayPass(row(Map.of("ptype", "x")), Set.of(0))).isFalse();
    }

    @Test
    void readsUntypedTextAsWhatItIsComparedWith() {
        Filter filter =
                Filter.parseUntyped("nvl(ptype, 11) > 10 and structedent > date '2024-01-01' and 法院 < '9'", SCHEMA);
        assertThat(Stream.of("9", "10.5", "100", "")
                        .map(amount -> filter.passes(
                                row(Map.of("ptype", amount, "structedent", "2024/1/1 00:01", "法院", "10")))))
                .containsExactly(false, true, true, true);
        assertThatThrownBy(() -> filter.passes(row(Map.of("ptype", "ten")))).hasMessageContaining("column ptype");
    }

    private static Row row(Map<String, String> values) {
        return new RowBuilder(SCHEMA).of(column -> {
            String text = values.get(SCHEMA.name(column));
            return text == null ? null : Values.parse(SCHEMA.type(column), text);
        });
    }
}
