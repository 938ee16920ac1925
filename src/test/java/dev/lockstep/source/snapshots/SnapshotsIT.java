package dev.lockstep.source.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class SnapshotsIT {
    @TempDir
    Path folder;

    @Test
    void nothingUnreadableOrLateChangesARow() throws Exception {
        Project project =
                new Project(folder).tables("t: {key: [id], columns: {id: int, v: int}, changes: {snapshots: days}}");
        write(folder, "20240301", "1,1\n2,2\n3,3\n4,4\n");
        write(folder, "2024-03-03", "1,1\n2,n/a\n,9\n4,4\n");
        assertThat(project.sync(3).at("/t/deadLetters").asInt()).isEqualTo(2);
        assertThat(project.snapshot("t", "v")).isEqualTo(Map.of("1", "1", "2", "2", "4", "4"));

        write(folder, "2024-03-02", "7,7\n");
        write(folder, "2024-03-03", "1,10\n2,2\n");
        assertThat(project.sync(3).at("/t/upserts").asInt()).isOne();
        assertThat(project.snapshot("t", "v")).isEqualTo(Map.of("1", "10", "2", "2"));
        assertThat(Cli.run("dead-letters", "list", project.file()).out()).contains("snapshot of 2024-03-02");

        Path empty = write(folder, "2024-03-04", "");
        assertThat(Cli.run("run", project.file(), "--until-caught-up").expect(4).err())
                .contains(empty + " is not applied: it has no rows", "create the file _ACCEPT");
        assertThat(project.snapshot("t", "v")).hasSize(2);

        Files.createFile(empty.resolve("_ACCEPT"));
        assertThat(project.sync(0).at("/t/deletes").asInt()).isEqualTo(2);
    }

    static Path write(Path folder, String day, String rows) throws IOException {
        Path path = Files.createDirectories(folder.resolve("days/dt=" + day));
        Files.writeString(path.resolve("rows.csv"), "id,v\n" + rows);
        Files.writeString(path.resolve("_SUCCESS"), "");
        return path;
    }
}
