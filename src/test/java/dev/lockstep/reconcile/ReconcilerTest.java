package dev.lockstep.reconcile;

import static dev.lockstep.testing.Events.TIME;
import static dev.lockstep.testing.Events.delete;
import static dev.lockstep.testing.Events.envelope;
import static dev.lockstep.testing.Events.key;
import static dev.lockstep.testing.Events.mysql;
import static dev.lockstep.testing.Events.postgres;
import static dev.lockstep.testing.Events.truncate;
import static dev.lockstep.testing.Events.upsert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.deadletter.DeadLetters;
import dev.lockstep.model.Change;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.StopException;
import dev.lockstep.reconcile.Rig.Began;
import dev.lockstep.testing.Project;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReconcilerTest {
    private static final Began AFTER_CRASH = new Began("first", 0, true);
    private static final Began AFTER_STOP = new Began("first", 0, false);
    private static final String OMITTED = "'body':'__debezium_unavailable_value'";

    private Project project;
    private Rig rig;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        project = new Project(folder).tables("""
                t:
                  key: [id]
                  columns: {id: string, v: string, body: string, n: int}
                  filter: v <> 'hidden'
                  version: n
                  changes: {files: events}
                """);
        rig = new Rig(project);
    }

    @AfterEach
    void stop() throws Exception {
        rig.close();
    }

    @Test
    void anUnchangedRowAndARepeatedDeleteWriteNothing() throws Exception {
        assertThat(rig.send(upsert(1, "a", "x"), upsert(2, "a", "x"))).containsExactly("a=x");
        assertThat(rig.send(delete(3, "a"), key("a") + "\tnull", delete(3, "a")))
                .containsExactly("a=deleted");
    }

    @Test
    void everyKeyOfALongLoadIsKnownAfterwardsAndAfterARestart() throws Exception {
        String[] load = IntStream.range(0, 30_000)
                .mapToObj(id -> upsert(1, "k" + id, "x"))
                .toArray(String[]::new);
        assertThat(rig.send(load)).hasSize(load.length);
        assertThat(rig.send(load)).isEmpty();

        rig.restart(rig.checkpoint(), AFTER_STOP);
        assertThat(rig.send(load)).isEmpty();
    }

    @Test
    void aDeleteIsSentForAKeyThatNeverPassedTheFilter() throws Exception {
        assertThat(rig.send(upsert(1, "a", "hidden"))).isEmpty();
        assertThat(rig.send(delete(2, "a"), delete(3, "unknown"))).containsExactly("a=deleted", "unknown=deleted");
    }

    @Test
    void aTombstoneSharesItsDeletesFateAcrossARestartAndAnotherPartition() throws Exception {
        rig.sendOn(0, upsert(1, "a", "x"), delete(2, "a"));
        rig.sendOn(1, upsert(3, "a", "again"));
        rig.restart(rig.checkpoint(), AFTER_STOP);
        assertThat(rig.sendOn(0, key("a") + "\tnull")).isEmpty();
        assertThat(rig.sendOn(0, key("a") + "\tnull")).containsExactly("a=deleted");
    }

    @Test
    void aRowThatChangesAndChangesBackAcrossACrashEndsRight() throws Exception {
        rig.send(upsert(1, "a", "A"));
        OperatorSubtaskState state = rig.checkpoint();
        rig.send(upsert(2, "a", "B"));
        rig.restart(state, AFTER_CRASH);
        rig.send(upsert(3, "a", "A"), upsert(2, "a", "B"));
        assertThat(rig.rows()).isEqualTo(Map.of("a", "A"));
    }

    @Test
    void aRowThatOnlyTheLostRunWroteIsDeleted() throws Exception {
        OperatorSubtaskState state = rig.checkpoint();
        rig.send(upsert(1, "filtered", "x"), upsert(2, "truncated", "x"));
        rig.restart(state, AFTER_CRASH);
        rig.send(upsert(9, "filtered", "hidden"), truncate(3), upsert(2, "truncated", "x"));
        assertThat(rig.rows()).isEmpty();
    }

    @Test
    void theReplayWindowLastsUntilEveryPartIsCaughtUpAlsoAcrossAStop() throws Exception {
        rig.send(upsert(1, "a", "x"));
        rig.restart(rig.checkpoint(), AFTER_CRASH);
        rig.restart(rig.checkpoint(), AFTER_STOP);
        rig.process(out -> Change.caughtUp(1, 2, out));
        assertThat(rig.send(upsert(2, "a", "x"))).containsExactly("a=x");
        rig.process(out -> Change.caughtUp(0, 2, out));
        assertThat(rig.send(upsert(3, "a", "x"))).isEmpty();
    }

    @Test
    void aSweepThatAStopInterruptsGoesOnAfterIt() throws Exception {
        rig.send(upsert(1, "old", "x"), upsert(9, "new", "x"), truncate(5));
        rig.restart(rig.checkpoint(), AFTER_STOP);
        assertThat(rig.sweep()).containsExactly("old=deleted");
    }

    @Test
    void aTruncateWithoutAPositionDeletesWhatArrivedBeforeIt() throws Exception {
        rig.send(plain("u", "before", 5), plain("u", "both", 5), envelope("t", "", "null", "null"));
        rig.send(plain("u", "both", 1), plain("u", "after", 1));
        rig.sweep();
        assertThat(rig.rows()).containsOnlyKeys("both", "after");
    }

    @Test
    void aTruncateInAResetLogDeletesTheRowsOfTheOldOne() throws Exception {
        rig.send(truncate(800), upsert(900, "a", "x"), mysql("t", 4, TIME + 3_600_000, "null", "null"));
        rig.sweep();
        assertThat(rig.rows()).isEmpty();
    }

    @Test
    void aMysqlSnapshotRowThatIsSentAgainIsStale() throws Exception {
        String source =
                "'connector':'mysql','server_id':0,'file':'binlog.000007','pos':5,'snapshot':'true','ts_ms':" + TIME;
        String snapshot = envelope("r", source, "null", "{'id':'a','v':'old'}");
        assertThat(rig.send(snapshot, upsert(9, "a", "new"), snapshot)).containsExactly("a=old", "a=new");
    }

    @Test
    void versionsCompareAsNumbersAndAZeroInADeleteIsNone() throws Exception {
        assertThat(rig.send(plain("u", "a", -1), plain("u", "a", 10), plain("u", "a", 9), plain("d", "a", 9)))
                .hasSize(2);
        assertThat(rig.send(plain("d", "a", 0))).containsExactly("a=deleted");
    }

    @Test
    void anOmittedValueComesFromStateAlsoForARowOutsideTheFilter() throws Exception {
        rig.send(postgres(1, "'id':'a','v':'hidden','body':'long'"), postgres(2, "'id':'a','v':'x'," + OMITTED));
        assertThat(rig.row("a").get(2, ColumnType.STRING)).isEqualTo("long");
    }

    @Test
    void anOmittedValueComesFromTheTableAfterTheColumnsChanged() throws Exception {
        rig.send(postgres(1, "'id':'a','v':'x','body':'long'"));
        rig.restart(rig.checkpoint(), new Began("first", 1, false));
        assertThat(rig.send(postgres(2, "'id':'a','v':'x'," + OMITTED))).containsExactly("a=x");
        assertThat(rig.row("a").get(2, ColumnType.STRING)).isEqualTo("long");
    }

    @Test
    void anOmittedValueOfAnUnknownRowIsADeadLetterUnlessTheRowFailsTheFilter() throws Exception {
        assertThat(rig.send(
                        postgres(1, "'id':'a','v':'x'," + OMITTED), postgres(2, "'id':'b','v':'hidden'," + OMITTED)))
                .isEmpty();
        rig.checkpoint();
        List<String> reasons = new ArrayList<>();
        DeadLetters.forEach(project.pipeline().workDir().deadLetters("t"), letter -> reasons.add(letter.reason()));
        assertThat(reasons).singleElement().asString().contains("column body", "REPLICA IDENTITY FULL");
    }

    @Test
    void stateFromBeforeABootstrapIsRefused() throws Exception {
        OperatorSubtaskState state = rig.checkpoint();
        assertThatThrownBy(() -> rig.restart(state, new Began("second", 0, false)))
                .isInstanceOf(StopException.class)
                .hasMessageContaining("older than the last bootstrap");
    }

    private static String plain(String operation, String id, int version) {
        String row = "{'id':'" + id + "','v':'x','n':" + version + "}";
        return envelope(operation, "", row, operation.equals("d") ? "null" : row);
    }
}
