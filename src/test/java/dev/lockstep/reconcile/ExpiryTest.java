package dev.lockstep.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testing.Events;
import dev.lockstep.testing.Project;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.flink.contrib.streaming.state.EmbeddedRocksDBStateBackend;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExpiryTest {
    @Test
    void deletedKeysLeaveRocksDbAfterThirtyDaysAndLiveKeysNever(@TempDir Path folder) throws Exception {
        Project project = new Project(folder)
                .tables("t: {key: [id], columns: {id: string, v: string}, changes: {files: events}}");
        try (Rig rig = new Rig(project, new EmbeddedRocksDBStateBackend())) {
            rig.compactAt(Duration.ZERO);
            rig.send(Events.upsert(10, "live", "a"), Events.upsert(11, "deleted", "a"), Events.delete(13, "back"));
            rig.checkpoint();
            rig.send(Events.upsert(12, "deleted", "b"), Events.delete(13, "deleted"), Events.upsert(14, "back", "a"));

            rig.compactAt(Duration.ofDays(29));
            assertThat(rig.sendOn(1, Events.upsert(1, "deleted", "late"))).isEmpty();
            assertThat(rig.stateEntries()).isEqualTo(3);

            rig.compactAt(Duration.ofDays(31));
            assertThat(rig.stateEntries()).isEqualTo(2);

            rig.compactAt(Duration.ofDays(36_500));
            assertThat(rig.send(Events.upsert(1, "live", "late"), Events.upsert(1, "back", "late")))
                    .isEmpty();
            assertThat(rig.send(Events.upsert(1, "deleted", "forgotten"))).containsExactly("deleted=forgotten");
        }
    }
}
