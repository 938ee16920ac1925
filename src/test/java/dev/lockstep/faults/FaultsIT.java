package dev.lockstep.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A selection of the seeds that {@code bin/faults} plays. */
class FaultsIT {
    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void everyCopyEndsEqualToTheModel() throws Exception {
        List<Plan> plans = IntStream.of(16, 2, 3, 4, 5, 6, 7, 36, 9, 10, 11, 12, 14, 17, 18, 19, 21, 22, 23, 24, 25, 26)
                .mapToObj(Plan::of)
                .toList();
        assertThat(plans).extracting(Plan::source).contains(Feed.Kind.values());
        assertThat(Faults.play(plans)).allMatch(Outcome::passed);
    }
}
