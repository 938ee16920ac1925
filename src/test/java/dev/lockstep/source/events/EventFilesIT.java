package dev.lockstep.source.events;

import static dev.lockstep.testing.Events.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flat events have no position, so only the order of reading decides here. */
class EventFilesIT {
    private static final String TABLE =
            "t: {key: [id], columns: {id: string, v: string}, changes: {files: events, format: flat}}";

    private Project project;

    @BeforeEach
    void folder(@TempDir Path folder) throws IOException {
        project = new Project(folder).tables(TABLE);
    }

    @Test
    void filesAreReadInNameOrderAndAgainWhenTheyGrowOrAreReplaced() throws IOException {
        write("3.jsonl", "\uFEFF{'id':'a','v':'3'}\r\n\r\n{'id':'unended','v':'3'}");
        write("2.jsonl", "{'id':'a','v':'2'}\n{'id':'half','v':'wri");
        write("4.jsonl", "{'id':'replaced','v':'1'}\n");
        write("5.jsonl.tmp", "{'id':'unfinished','v':'1'}\n");
        assertThat(project.sync(0).at("/t/events").asInt()).isEqualTo(4);

        write("1.jsonl", "{'id':'early','v':'1'}\n");
        write("2.jsonl", "tten'}\n");
        write("3.jsonl", "\n{'id':'grown','v':'3'}\n");
        Files.writeString(project.folder().resolve("events/4.jsonl"), json("{'id':'replaced','v':'2'}\n"));
        assertThat(project.sync(0).at("/t/events").asInt()).isEqualTo(4);
        assertThat(project.snapshot("t", "v"))
                .isEqualTo(Map.of(
                        "a", "3", "unended", "3", "half", "written", "early", "1", "grown", "3", "replaced", "2"));
    }

    @Test
    void noLastLineIsLeftUnreadInSilence() throws IOException {
        write("1.jsonl", "{'id':'a','v':'1'}\r{'id':'b','v':'1'}\r");
        write("2.jsonl", "{'id':'c','v':'1'}\n{'id':'d");
        assertThat(Cli.run("run", project.file(), "--until-caught-up").expect(3).err())
                .contains("t: the last line of 2.jsonl is half-written");
        assertThat(Cli.run("dead-letters", "list", project.file()).out())
                .isEqualTo(
                        "t  1.jsonl:1  more follows after the JSON value; in a file, end each one with LF or CRLF\n");
    }

    @Test
    void aLineThatWasLeftHalfWrittenBecomesADeadLetter() throws IOException {
        write("1.jsonl", "{'id':'a','v':'1'}\n{'id':'b");
        Files.setLastModifiedTime(
                project.folder().resolve("events/1.jsonl"),
                FileTime.from(Instant.now().minus(Duration.ofHours(1))));
        project.sync(3);
        assertThat(Cli.run("dead-letters", "list", project.file()).out())
                .isEqualTo("t  1.jsonl:2  the JSON is cut short\n");
    }

    @Test
    void aWrongSettingStopsANewTableAndLosesNothing() throws IOException {
        // More than Flink's buffers hold, so some are rejected before the stop.
        write("1.jsonl", ("{'id':'a','v':'" + "1".repeat(5000) + "'}\n").repeat(1500));
        project.write("checkpoint-every: 1h", TABLE.replace("flat", "debezium"));
        assertThat(Cli.run("run", project.file()).expect(4).err())
                .contains("none of the first 1000 events", "1.jsonl:1:", "changes.format");
        assertThat(project.tables(TABLE).sync(0).at("/t/events").asInt()).isEqualTo(1500);
        assertThat(Cli.run("dead-letters", "list", project.file()).out()).isEmpty();
    }

    @Test
    void aMissingFolderIsAMistake() throws IOException {
        project.tables(TABLE.replace("events", "evnts"));
        assertThat(Cli.run("run", project.file()).expect(2).err()).contains("tables.t.changes: there is no folder");
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(
                project.folder().resolve("events").resolve(name),
                json(text),
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }
}
