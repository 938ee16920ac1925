package dev.lockstep.source.snapshots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.StopException;
import dev.lockstep.source.scan.Leftovers;
import dev.lockstep.source.scan.RoundExpiredException;
import dev.lockstep.source.snapshots.SnapshotRound.Task;
import dev.lockstep.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotPlannerTest {
    @TempDir
    Path folder;

    private @Nullable SnapshotRound last;

    @Test
    void takesFinishedDaysInOrderAndReportsThoseThatComeTooLate() throws Exception {
        write("20240310", ids(1));
        write("2024-03-09", ids(2));
        Files.delete(write("2024-03-08", ids(3)).resolve("_SUCCESS"));
        assertThat(rounds(null)).containsExactly("APPLY 2024-03-09", "APPLY 2024-03-10");
        assertThat(rounds(null)).isEmpty();

        write("2024-03-08", ids(3));
        write("2024-03-09", ids(4));
        write("20240310", ids(5));
        assertThat(rounds(null)).containsExactly("APPLY 2024-03-10", "REJECT 2024-03-08", "REJECT 2024-03-09");
    }

    @Test
    void refusesADayThatWouldDeleteByMistake() throws Exception {
        LocalDate loaded = LocalDate.parse("2024-03-02");
        write("2024-03-01", "");
        write("2024-03-02", ids(1000));
        assertThat(rounds(loaded)).containsExactly("NOTHING 2024-03-02");

        assertRefused(ids(499), "499 rows with a key, under half of the 1000");
        assertRefused(ids(499) + ",x\n".repeat(600), "499 rows with a key");
        assertRefused(ids(1000) + "1,000,x\n", "rows.csv line 1002: the row has 3 fields");
        assertRefused(ids(1000) + "5,\"x\n", "never closed");

        write("2024-03-03", ids(500));
        write("2024-03-04", ids(1));
        assertThat(rounds(loaded)).containsExactly("APPLY 2024-03-03", "APPLY 2024-03-04");
    }

    @Test
    void givesUpADayThatChangesAndClearsUpAfterTheNext() throws Exception {
        Path day = write("2024-03-01", ids(2));
        rounds(null);
        Files.delete(day.resolve("_SUCCESS"));
        assertThatThrownBy(() -> planner(null).pieces(last)).isInstanceOf(RoundExpiredException.class);

        last = planner(null).insteadOf(last);
        assertThat(rounds(null)).isEmpty();
        write("2024-03-01", ids(3));
        assertThat(rounds(null)).containsExactly("APPLY 2024-03-01", "CLEAR_LEFTOVERS 2024-03-01");

        assertThat(last.sinksAhead()).isFalse();
    }

    @Test
    void refusesFoldersWithoutAClearTurn() throws Exception {
        write("2024-03-01", ids(1));
        write("20240301", ids(1));
        assertThatThrownBy(() -> rounds(null)).hasMessageContaining("are the same day");

        Files.move(folder.resolve("days/dt=20240301"), folder.resolve("days/dt=01-03-2024"));
        assertThatThrownBy(() -> rounds(null)).hasMessageContaining("dt=01-03-2024 names no day");
    }

    private void assertRefused(String rows, String reason) throws IOException {
        write("2024-03-03", rows);
        assertThatThrownBy(() -> rounds(LocalDate.parse("2024-03-02")))
                .isInstanceOf(StopException.class)
                .hasMessageContaining(reason);
    }

    /** What a newly started job does from the last round on, which passes through its stored form. */
    private List<String> rounds(@Nullable LocalDate loaded) throws IOException {
        SnapshotPlanner planner = planner(loaded);
        List<String> rounds = new ArrayList<>();
        Optional<SnapshotRound> next = planner.after(last == null ? planner.beginning() : last);
        for (; next.isPresent(); next = planner.after(last)) {
            last = InstantiationUtil.deserializeFromByteArray(
                    planner.format().serializer(),
                    InstantiationUtil.serializeToByteArray(planner.format().serializer(), next.get()));
            assertThat(last).isEqualTo(next.get());
            rounds.add(last.task() + " " + last.subject());
            if (last.task() == Task.APPLY) {
                assertThat(Instant.ofEpochMilli(planner.truncate(last).time()))
                        .isEqualTo(last.day().minusDays(1) + "T16:00:00Z");
            }
        }
        return rounds;
    }

    private SnapshotPlanner planner(@Nullable LocalDate loaded) throws IOException {
        Pipeline pipeline = new Project(folder)
                .tables("t: {key: [id], columns: {id: int, v: string}, changes: {snapshots: days}}")
                .pipeline();
        Table table = pipeline.tables().get(0);
        return new SnapshotPlanner(
                folder.resolve("days").toUri(),
                table.schema(),
                ZoneId.of("Asia/Shanghai"),
                loaded,
                new Leftovers(pipeline.workDir(), null, table));
    }

    private static String ids(int count) {
        return IntStream.range(0, count).mapToObj(id -> id + ",x\n").collect(Collectors.joining());
    }

    private Path write(String day, String rows) throws IOException {
        return SnapshotsIT.write(folder, day, rows);
    }
}
