package dev.lockstep.source.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.job.Engine;
import dev.lockstep.model.Change;
import dev.lockstep.model.KeyGroups;
import dev.lockstep.model.Position;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Stamp;
import dev.lockstep.model.StopException;
import dev.lockstep.model.WireFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.CloseableIterator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class RoundSourceIT {
    private static final int PIECES = 5;
    private static final int ROWS = 3000;
    private static final int EXPIRING = 2;
    private static final AtomicBoolean FAIL_ONCE = new AtomicBoolean();

    @Test
    void keepsRoundsApartThroughAFailoverAndAnExpiry() throws Exception {
        FAIL_ONCE.set(true);

        List<Change> seen = untilCaughtUp(new Planner(4, -1));

        assertThat(FAIL_ONCE).isFalse();
        assertThat(seen.stream().map(RoundSourceIT::label).filter(label -> !label.equals("rows " + EXPIRING)))
                .isSortedAccordingTo((a, b) -> order(a) - order(b))
                .contains("truncate 1", "truncate 3", "caught up")
                .doesNotContain("truncate 2", "truncate 4");
        for (int round : List.of(1, 3, 4)) {
            assertThat(seen.stream()
                            .filter(change -> label(change).equals("rows " + round))
                            .map(Change::key)
                            .distinct())
                    .hasSize(PIECES * ROWS);
        }
        assertThat(seen)
                .filteredOn(change -> label(change).equals("truncate 3"))
                .hasSize(KeyGroups.COUNT);
    }

    @Test
    void endsTheJobWhenThePlannerRefusesARound() {
        FAIL_ONCE.set(false);

        assertThatThrownBy(() -> untilCaughtUp(new Planner(4, 1))).hasStackTraceContaining("StopException: refused");
    }

    private static List<Change> untilCaughtUp(Planner planner) throws Exception {
        StreamExecutionEnvironment environment = Engine.environment(Map.of(
                "parallelism.default", "3",
                "execution.checkpointing.interval", "100ms",
                "restart-strategy.type", "fixed-delay",
                "restart-strategy.fixed-delay.attempts", "1000",
                "restart-strategy.fixed-delay.delay", "10ms"));
        List<Change> seen = new ArrayList<>();
        try (CloseableIterator<Change> changes =
                RoundSource.stream(environment, "rounds", planner).executeAndCollect()) {
            do {
                seen.add(changes.next());
            } while (!(seen.get(seen.size() - 1) instanceof Change.CaughtUp));
        }
        return seen;
    }

    private static int order(String label) {
        return List.of("rows 1", "truncate 1", "rows 3", "truncate 3", "rows 4", "caught up")
                .indexOf(label);
    }

    private static String label(Change change) {
        if (change instanceof Change.Delete delete) {
            return "rows " + delete.stamp().time();
        }
        return change instanceof Change.Truncate truncate
                ? "truncate " + truncate.stamp().time()
                : "caught up";
    }

    private static Stamp stamp(int round) {
        return new Stamp(Position.of("test", round), round, 0);
    }

    /** Odd rounds end with a truncate. */
    private record Planner(int last, int refusedAfter) implements RoundPlanner<Integer> {
        @Override
        public WireFormat<Integer> format() {
            return new NumberFormat();
        }

        @Override
        public Integer beginning() {
            return 0;
        }

        @Override
        public Optional<Integer> after(Integer finished) {
            if (finished == refusedAfter) {
                throw new StopException("refused");
            }
            return Optional.of(finished + 1).filter(next -> next <= last);
        }

        @Override
        public Integer insteadOf(Integer expired) {
            return expired + 1;
        }

        @Override
        public List<Piece<Change>> pieces(Integer round) {
            return IntStream.range(0, PIECES)
                    .<Piece<Change>>mapToObj(piece -> new Keys(round, "piece " + piece))
                    .toList();
        }

        @Override
        public @Nullable Stamp truncate(Integer round) {
            return round % 2 == 1 ? stamp(round) : null;
        }

        @Override
        public boolean reachesPresent(Integer round) {
            return false;
        }
    }

    private record Keys(int round, String name) implements Piece<Change> {
        @Override
        public Feed<Change> open() {
            Iterator<Integer> rows = IntStream.range(0, ROWS).iterator();
            return () -> rows.hasNext() ? change(rows.next()) : null;
        }

        private Change change(int row) throws IOException {
            if (name.endsWith("4") && row == ROWS / 2) {
                if (round == EXPIRING) {
                    throw new RoundExpiredException("history is gone", new IOException());
                }
                if (round == 3 && FAIL_ONCE.getAndSet(false)) {
                    throw new IOException("injected");
                }
            }
            return new Change.Delete(new RowKey((name + "/" + row).getBytes(UTF_8)), null, stamp(round));
        }
    }

    private record NumberFormat() implements WireFormat<Integer> {
        @Override
        public Class<Integer> type() {
            return Integer.class;
        }

        @Override
        public void write(Integer value, DataOutputView out) throws IOException {
            out.writeInt(value);
        }

        @Override
        public Integer read(DataInputView in) throws IOException {
            return in.readInt();
        }
    }
}
