package dev.lockstep.index;

import static dev.lockstep.index.TestIndex.TIME;
import static dev.lockstep.index.TestIndex.upsert;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WaitingTest {
    private static final long HOUR_LATER = TIME + 3_600_000;

    private final Waiting waiting = new Waiting();

    @Test
    void aFreshWriteIsDueAlmostAtOnce() {
        waiting.add(upsert("a", "1"), TIME + 3);

        assertThat(waiting.dueAt()).isEqualTo(TIME + 3 + Waiting.MIN_WAIT_MILLIS);
    }

    @Test
    void anOldWriteIsDueWhenTheInputPauses() {
        waiting.add(upsert("a", "1"), HOUR_LATER);

        assertThat(waiting.dueAt()).isEqualTo(HOUR_LATER + Waiting.QUIET_MILLIS);
    }

    @Test
    void aBacklogIsHeldAndMergedButNotForEver() {
        waiting.add(upsert("a", "1"), HOUR_LATER);
        long bytesOfOne = waiting.bytes();
        for (long now = HOUR_LATER; now < HOUR_LATER + Waiting.MAX_WAIT_MILLIS; now += 100) {
            assertThat(waiting.dueAt()).isGreaterThan(now);
            waiting.add(upsert("a", "2"), now);
        }

        assertThat(waiting.dueAt()).isEqualTo(HOUR_LATER + Waiting.MAX_WAIT_MILLIS);
        assertThat(waiting.edits())
                .extracting(Edit::row)
                .containsExactly(upsert("a", "2").row().bytes());
        assertThat(waiting.bytes()).isEqualTo(bytesOfOne);
    }
}
