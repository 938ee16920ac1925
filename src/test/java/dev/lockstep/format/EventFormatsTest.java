package dev.lockstep.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.config.EventSettings;
import dev.lockstep.config.EventSettings.Decimals;
import dev.lockstep.config.EventSettings.Format;
import dev.lockstep.model.Change;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Position;
import dev.lockstep.model.Schema;
import dev.lockstep.testing.Events;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventFormatsTest {
    private static final String MD5_OF_X = "9dd4e461268c8034f5c8564e155c67a6";
    private static final String MD5_OF_Y = "415290769594460e2e485922904f345d";

    @Test
    void canalAppliesEveryGoodRowOfAStatement() {
        assertThat(decoding(Format.CANAL, "int")
                        .show(
                                "{'data':[{'id':'a','v':'1'},{'id':'b','v':'x'},{'id':'d','v':'3'}],'old':[{'v':'0'},{},{'id':'c'}],'type':'UPDATE'}",
                                "{'data':[{'id':'a','v':'1'}],'isDdl':false,'type':'DELETE'}",
                                "{'data':null,'isDdl':true,'sql':'ALTER TABLE t','type':'ALTER'}",
                                "{'data':null,'isDdl':true,'type':'TRUNCATE'}"))
                .containsExactly(
                        "a=1",
                        "Delete c",
                        "d=3",
                        "rejected: column v: the value is not a whole number in the range of int",
                        "Delete a",
                        "Truncate");
    }

    @Test
    void canalSpellsDecimalsAsDigitsAndBytesAsCharacters() {
        assertThat(decoding(Format.CANAL, "decimal(6,2)").show("{'data':[{'id':'a','v':'1234'}],'type':'INSERT'}"))
                .containsExactly("a=1234.00");
        assertThat(decoding(Format.CANAL, "bytes").show("{'data':[{'id':'a','v':'\\u0000ÿ'}],'type':'INSERT'}"))
                .containsExactly("a=AP8=");
    }

    @Test
    void maxwell() {
        assertThat(decoding(Format.MAXWELL, "int")
                        .show(
                                "{'type':'bootstrap-start','data':{}}",
                                "{'type':'bootstrap-insert','data':{'id':'a','v':1}}",
                                "{'type':'update','data':{'id':'b','v':1},'old':{'id':'a'}}",
                                "{'type':'update','data':{'id':'c','v':2},'old':{'v':1}}",
                                "{'type':'table-alter','old':{'columns':[]},'sql':'ALTER TABLE t'}",
                                "{'type':'delete','data':{'id':'b','v':1}}"))
                .containsExactly("a=1", "Delete a", "b=1", "c=2", "Delete b");
    }

    @Test
    void aFlatRowKeepsThePositionThatWasAddedToIt() {
        Decoding flat = decoding(Format.FLAT, "int");
        assertThat(position(flat, "'__lsn':9").isBefore(position(flat, "'__source_lsn':10")))
                .isTrue();
        assertThat(flat.show("{'ts_ms':1}", "{'id':'a','v':1,'__op':'d'}", "'b'\tnull"))
                .containsExactly("Delete a", "Tombstone b");
    }

    @Test
    void aMixedTopicGivesOnlyTheChosenTableAndNoForeignTombstone() {
        Decoding mixed = new Decoding("int", new EventSettings(Format.DEBEZIUM, "shop.t", Decimals.DETECT, "?"));
        assertThat(mixed.show(
                        Events.envelope("c", "'db':'shop','table':'other'", "null", "{'id':'a','v':'text','more':1}"),
                        Events.envelope("d", "'db':'shop','table':'other'", "{'id':'a'}", "null"),
                        "{'id':'a'}\tnull",
                        Events.envelope("t", "'db':'stock','table':'t'", "null", "null"),
                        Events.row(1, "'id':'b','v':2")))
                .containsExactly("b=2");
    }

    @Test
    void aDeleteTakesItsKeyFromTheRecordWhenBeforeLacksIt() {
        String delete = Events.mysql("d", 1, Events.TIME, "null", "null");
        assertThat(decoding(Format.DEBEZIUM, "int").show("{'schema':{},'payload':{'ID':7}}\t" + delete, delete))
                .containsExactly("Delete 7", "rejected: the delete does not hold the key columns [id]");
    }

    @Test
    void anUpdateUnderADigestKeyDeletesTheOldDigest() {
        Schema schema = new Schema(
                List.of(new Column("id", ColumnType.STRING), new Column("v", ColumnType.STRING)),
                List.of(0),
                List.of(1));
        assertThat(new Decoding(schema, EventSettings.of(Format.DEBEZIUM))
                        .show(
                                Events.mysql("u", 1, Events.TIME, "{'v':'x'}", "{'v':'y'}"),
                                "{'pk':1}\t" + Events.mysql("d", 2, Events.TIME, "{'v':'y'}", "null"),
                                "{'pk':1}\tnull"))
                .containsExactly("Delete " + MD5_OF_X, MD5_OF_Y + "=y", "Delete " + MD5_OF_Y);
    }

    @Test
    void aFieldThatIsNoColumnAndAColumnThatIsNoFieldAreReportedOnce() {
        Decoding decoding = decoding(Format.DEBEZIUM, "int");
        String event = Events.row(1, "'id':'a','w':1");
        assertThat(decoding.show(event)).containsExactly("a=NULL", "unlisted w", "missing v");
        assertThat(decoding.show(event)).containsExactly("a=NULL");
    }

    @Test
    void inputPastALimitOrInAnotherEncodingIsADeadLetter() {
        Decoding decoding = decoding(Format.DEBEZIUM, "string");
        assertThat(decoding.show(
                        Events.row(1, "'id':'a','v':" + "[".repeat(70) + "]".repeat(70)),
                        Events.upsert(1, "a", "x".repeat(Lines.MAX_BYTES)),
                        Events.upsert(1, "a", "x") + Events.upsert(2, "b", "x")))
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("over 64 levels"),
                        reason -> assertThat(reason).contains("longer than 16 MiB"),
                        reason -> assertThat(reason).contains("more follows"));
        byte[] latin1 = Events.upsert(1, "a", "café au lait").getBytes(ISO_8859_1);
        assertThat(decoding.changes(latin1)).singleElement().isInstanceOfSatisfying(Change.Rejected.class, rejected -> {
            assertThat(rejected.letter().reason()).contains("UTF-8").doesNotContain("caf");
            assertThat(rejected.letter().payload()).isEqualTo(latin1);
        });
    }

    private static Position position(Decoding flat, String added) {
        byte[] event = Events.json("{'id':'a','v':1," + added + "}").getBytes(UTF_8);
        return ((Change.Upsert) flat.changes(event).get(0)).stamp().position();
    }

    private static Decoding decoding(Format format, String type) {
        return new Decoding(type, EventSettings.of(format));
    }
}
