package dev.lockstep.job;

import static dev.lockstep.testing.Events.postgres;
import static dev.lockstep.testing.Events.upsert;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Project;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.compress.archivers.examples.Expander;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each zip is the folder {@code releases/input} after one {@code run --until-caught-up} of that release, without the
 * days that were read and the plain snapshots. It is never
 * made again: every later build has to open its savepoint, tables and dead letters.
 */
class EarlierReleasesIT {
    @ParameterizedTest
    @ValueSource(strings = "0.1.0")
    void whatAReleaseStoredOpensWhole(String release, @TempDir Path folder) throws Exception {
        new Expander().expand(Path.of("src/test/resources/releases", release + ".zip"), folder);
        Project project = new Project(folder);
        assertThat(Cli.run("dead-letters", "list", project.file(), "--json")
                        .expect(0)
                        .out())
                .hasLineCount(1)
                .contains("\"origin\":\"1.jsonl:7\"", "\"payload\":\"not JSON, 中文\"");

        project.append(
                "events/1.jsonl",
                upsert(15, "live", "late"),
                upsert(35, "deleted", "late"),
                upsert(5, "truncated", "late"),
                upsert(90, "live", "值"),
                postgres(2, "'id':'large','v':'__debezium_unavailable_value'"));
        project.append("days/dt=2026-01-02/part.csv", "id,v", "stays,1", "comes,1");
        project.append("days/dt=2026-01-02/_SUCCESS");
        JsonNode counts = project.sync(0);

        assertThat(counts.get("logged").toString())
                .isEqualTo("{\"events\":5,\"stale\":3,\"unchanged\":2,\"upserts\":0,\"deletes\":0,\"deadLetters\":0}");
        assertThat(counts.get("daily").toString())
                .isEqualTo("{\"events\":2,\"stale\":0,\"unchanged\":1,\"upserts\":1,\"deletes\":1,\"deadLetters\":0}");
        Cli.run("export", project.file(), "--to", folder.resolve("work/parquet/exported"))
                .expect(0);
        assertThat(project.snapshot("exported/logged", "v")).isEqualTo(Map.of("live", "值", "large", "long text"));
        assertThat(project.snapshot("daily", "v")).isEqualTo(Map.of("stays", "1", "comes", "1"));
    }
}
