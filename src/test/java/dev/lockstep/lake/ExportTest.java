package dev.lockstep.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Duck;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
    @TempDir
    Path folder;

    private TestTable table;
    private Path pipeline;
    private Path out;

    @BeforeEach
    void createPipeline() throws IOException {
        table = new TestTable(folder.resolve("it's;work"), "id int", "sel`ect time");
        out = folder.resolve("导 出");
        pipeline = Files.writeString(folder.resolve("pipeline.yaml"), """
                name: test
                work-dir: it's;work
                tables:
                  items:
                    key: [id]
                    columns: {id: int, 'sel`ect': time}
                    changes: {files: events}
                """);
    }

    @Test
    void anExportReplacesAnEarlierOne() throws IOException {
        table.prepare();
        assertThat(Cli.run("export", pipeline, "--to", out).expect(0).out()).startsWith("0 rows in ");
        assertThat(Duck.query("from " + Duck.parquet(out.resolve("items")))).isEmpty();
        table.commit(table.put("1", "10:00"), table.put("2", null));
        table.commit(TestTable.delete("2"));

        Cli.run("export", pipeline, "--to", out, "--format", "jsonl").expect(0);

        List<String> lines = new ArrayList<>();
        for (File file : out.resolve("items").toFile().listFiles()) {
            lines.addAll(Files.readAllLines(file.toPath()));
        }
        assertThat(lines).containsExactly("{\"id\":1,\"sel`ect\":\"10:00:00\"}");
        assertThat(out.toFile().list()).containsExactly("items");
    }

    @Test
    void aFolderWithOtherFilesIsRefused() throws IOException {
        table.prepare();
        Path mine =
                Files.writeString(Files.createDirectories(out.resolve("items")).resolve("part-0.parquet"), "mine");

        assertThat(Cli.run("export", pipeline, "--to", out).expect(2).err())
                .contains("part-0.parquet, which no export wrote");
        assertThat(mine).hasContent("mine");
    }

    @Test
    void mistakesAreNamed() {
        assertThat(Cli.run("export", pipeline).expect(2).err()).contains("--to DIR or --ddl");
        assertThat(Cli.run("export", pipeline, "--to", out).expect(2).err()).contains("there is no table in");
        assertThat(Cli.run("export", pipeline, "--ddl", "--table", "item")
                        .expect(2)
                        .err())
                .contains("no table item");
    }

    @Test
    void theDdlQuotesNamesAndTheLocation() {
        assertThat(Cli.run("export", pipeline, "--ddl").expect(0).out())
                .contains("CREATE EXTERNAL TABLE `items` (\n  `id` INT,\n  `sel``ect` BIGINT")
                .contains("LOCATION 'file:" + folder + "/it\\'s\\073work/parquet/items';")
                .contains("REFRESH `items`;");
    }
}
