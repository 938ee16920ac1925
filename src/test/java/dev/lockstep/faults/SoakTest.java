package dev.lockstep.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.faults.Soak.Sample;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SoakTest {
    @Test
    void theVerdictAllowsWarmingUpButNoSteadyGrowth() {
        assertThat(isFlat(at -> new Sample(100 + at % 3, 20 * Math.min(at, 20), 50 + at % 7)))
                .isTrue();
        assertThat(isFlat(at -> new Sample(100 + at, 400, 50))).isFalse();
        assertThat(isFlat(at -> new Sample(100, 20 * at, 50))).isFalse();
        assertThat(isFlat(at -> new Sample(100, 400, 5 * at))).isFalse();
    }

    private static boolean isFlat(IntFunction<Sample> samples) {
        return Soak.isFlat(
                IntStream.range(0, 60).mapToObj(samples).toList(),
                new PrintStream(OutputStream.nullOutputStream(), true, UTF_8));
    }
}
