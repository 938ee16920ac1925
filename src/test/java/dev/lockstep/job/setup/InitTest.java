package dev.lockstep.job.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.config.Changes;
import dev.lockstep.config.PipelineFile;
import dev.lockstep.config.Table;
import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Duck;
import dev.lockstep.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitTest {
    static final Path EVENTS = Path.of("src/test/resources/cases/events");

    private Project project;

    @BeforeEach
    void open(@TempDir Path folder) {
        project = new Project(folder.resolve("项目 1"));
    }

    @Test
    void marksWhatEventsWithoutASchemaCannotTell() throws IOException {
        Table table = init(EVENTS.resolve("mysql_items/1.jsonl"));

        assertThat(guesses())
                .contains("price", "born", "local_ts", "local_ms", "tz_ts", "active")
                .doesNotContain("key", "id", "title", "body");
        assertThat(table.name()).isEqualTo("items");
        assertThat(((Changes.Files) table.changes()).folder().getPath()).endsWith("mysql_items");
        assertThat(columns(table)).contains("local_ts timestamp(6)", "local_ms timestamp(3)", "tz_ts timestamptz(6)");
    }

    @Test
    void takesCanalsOwnTypesAndKeyAndOneTableOutOfSeveral() throws IOException {
        String event = """
                {"data":[{"no":"1","price":"1.50","big":"2"}],"database":"shop","table":"%s","type":"INSERT",\
                "isDdl":false,"pkNames":["no"],\
                "mysqlType":{"no":"int(11) unsigned","price":"DECIMAL(8,2)","big":"bigint unsigned"}}""";
        project.append("log/1.jsonl", event.formatted("a"), event.formatted("b"));
        Path log = project.folder().resolve("log");

        assertThat(Cli.run("init", log, "--to", project.file()).expect(2).err()).contains("[shop.a, shop.b]");
        Table table = init(log, "--source-table", "shop.b");

        assertThat(columns(table)).containsExactly("no bigint", "price decimal(8,2)", "big decimal(20,0)");
        assertThat(table.schema().keyNames()).containsExactly("no");
        assertThat(guesses()).isEmpty();
        assertThat(project.file()).content().contains("files: log\n", "format: canal", "source-table: shop.b");
    }

    @Test
    void guessesFromACsvAndKeepsItsNamesAsText() throws IOException {
        project.append(
                "price list.csv",
                "Prices",
                "zip;item id;${HOME}: a #b;\"say \"\"x\"\"\ny\";null;day",
                "01000;1;1.5;true;;2024/2/29",
                "02000;2;20.25;FALSE;;2024-03-01");

        Table table = init(project.folder().resolve("price list.csv"));

        assertThat(columns(table))
                .containsExactly(
                        "zip string",
                        "item id bigint",
                        "${HOME}: a #b decimal(38,2)",
                        "say \"x\"\ny boolean",
                        "null string",
                        "day date");
        assertThat(table.schema().keyNames()).containsExactly("item id");
        assertThat(guesses()).contains("key", "day").doesNotContain("zip");
        assertThat(Cli.run("check", project.file()).expect(0).out()).contains("bootstrap files: read 2 sampled rows");
        assertThat(Cli.run("init", "other.csv", "--to", project.file())
                        .expect(2)
                        .err())
                .contains("exists already");
    }

    @Test
    void followsDailyFoldersAndAsksForAKeyThatItCannotFind() throws IOException {
        Path day = Files.createDirectories(project.folder().resolve("sku/dt=2024-03-01"));
        Duck.execute("copy (select range % 2 a, (range // 2)::decimal(5,1) b from range(4)) to "
                + Duck.literal(day.resolve("000000_0")) + " (format parquet)");
        Files.createFile(day.resolve("_SUCCESS"));

        assertThat(Cli.run("init", day.getParent(), "--to", project.file())
                        .expect(2)
                        .err())
                .contains("--key");
        Table table = init(day.getParent(), "--key", "a,B", "--elasticsearch", "http://user:secret@127.0.0.1:9200");

        assertThat(table.changes()).isInstanceOf(Changes.Snapshots.class);
        assertThat(columns(table)).containsExactly("a bigint", "b decimal(5,1)");
        assertThat(table.index()).isNotNull();
        assertThat(project.file()).content().doesNotContain("secret");
    }

    private Table init(Object... arguments) {
        Cli.run(Stream.concat(Stream.of("init", "--to", project.file()), Stream.of(arguments))
                        .toArray())
                .expect(0);
        return PipelineFile.load(project.file(), Map.of("ELASTICSEARCH_URL", "http://127.0.0.1:9200"), (kudu, name) -> {
                    throw new AssertionError("the file lists its columns");
                })
                .tables()
                .get(0);
    }

    private List<String> guesses() throws IOException {
        return Files.readAllLines(project.file()).stream()
                .filter(line -> line.contains("# GUESS"))
                .map(line -> line.substring(0, line.indexOf(':')).strip())
                .toList();
    }

    private static List<String> columns(Table table) {
        return table.schema().columns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }
}
