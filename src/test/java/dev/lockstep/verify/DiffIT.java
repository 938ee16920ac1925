package dev.lockstep.verify;

import static dev.lockstep.testing.Duck.literal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testing.Cli;
import dev.lockstep.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffIT {
    private Path older;
    private Path newer;
    private Path out;

    @BeforeEach
    void createFolders(@TempDir Path folder) throws IOException {
        older = Files.createDirectories(folder.resolve("商品 sku/dt=2024-03-01"));
        newer = Files.createDirectories(folder.resolve("商品 sku/dt=2024-03-02"));
        out = folder.resolve("out");
    }

    @Test
    void equalsTheTwoAntiJoins() {
        for (Path day : List.of(older, newer)) {
            Duck.execute("""
                    copy (select md5(i %% 9900 || text) as main_id, text, (i %% 9900)::decimal(20, 2) as price
                      from (select i, '描述' || (hash(i %% 9900, %s) %% 50 = 0) as text from range(10000) rows(i))) to %s
                    """.formatted(literal(day.getFileName()), literal(day.resolve("part.parquet"))));
        }

        diff("--key=main_id").expect(0);

        assertThat(rows("add")).hasSizeGreaterThan(100).isEqualTo(antiJoin(newer, older, 1));
        assertThat(rows("delete")).hasSizeGreaterThan(100).isEqualTo(antiJoin(older, newer, 0));
    }

    @Test
    void aChangedRowIsAnAddAlsoAmongDuplicatesAndWithANewColumn() throws IOException {
        Files.writeString(older.resolve("a.csv"), "id,name\n1,a\n2,b\n3,c\n3,d\n4,e\n5,f\n");
        Files.writeString(newer.resolve("a.csv"), "ID,name,note\n1,a,\n2,B,\n3,d,\n3,x,\n5,f,new\n");

        diff("--key=id", "--format=jsonl", "--day=7").expect(0);

        assertThat(lines("add"))
                .containsExactlyInAnyOrder(
                        "{'ID':'2','name':'B','note':null,'is_valid':1,'version':'7'}",
                        "{'ID':'3','name':'x','note':null,'is_valid':1,'version':'7'}",
                        "{'ID':'5','name':'f','note':'new','is_valid':1,'version':'7'}");
        assertThat(lines("delete")).containsExactly("{'ID':'4','name':'e','note':null,'is_valid':0,'version':'7'}");
    }

    @Test
    void makesADigestKeyAndKeepsItsOutputWhenALaterRunFails() throws IOException {
        Files.writeString(older.resolve("a.csv"), "sku,name\n1,a\n2,b\n");
        Files.writeString(newer.resolve("a.csv"), "sku,name\n1,a\n2,c\n");
        diff("--key=main_id", "--digest=sku,name").expect(0);
        Files.writeString(newer.resolve("b.csv"), "sku,name\n3,c\n4,d,too,many\n");

        assertThat(diff("--key=main_id", "--digest=sku,name").expect(4).err()).contains("b.csv");

        assertThat(out.toFile().list()).containsExactlyInAnyOrder("add", "delete");
        assertThat(rows("delete"))
                .isEqualTo(Duck.query("select md5('2' || chr(1) || 'b') as main_id, '2' as sku, 'b' as name,"
                        + " 0 as is_valid, '2024-03-02' as version"));
    }

    @Test
    void refusesAnEmptyDayAClashingColumnAndOthersFiles() throws IOException {
        Files.writeString(older.resolve("a.csv"), "id,version\n1,a\n");
        assertThat(diff("--key=id").expect(2).err()).contains("every row would be deleted");
        Files.copy(older.resolve("a.csv"), newer.resolve("a.csv"));
        assertThat(diff("--key=id").expect(2).err()).contains("--version-column");
        Path notes =
                Files.writeString(Files.createDirectories(out.resolve("add")).resolve("notes.txt"), "mine");

        assertThat(diff("--key=id", "--ignore=version").expect(2).err()).contains("notes.txt");
        assertThat(notes).hasContent("mine");
    }

    private Cli diff(String... options) {
        return Cli.run(Stream.concat(Stream.of("diff", older, newer, "--to", out), Stream.of(options))
                .toArray());
    }

    private List<Map<String, Object>> rows(String table) {
        return Duck.query("from " + Duck.parquet(out.resolve(table)) + " order by all");
    }

    private List<String> lines(String table) {
        return Duck.query("select content from read_text(" + literal(out.resolve(table) + "/*.jsonl") + ")").stream()
                .flatMap(file ->
                        file.get("content").toString().replace('"', '\'').lines())
                .toList();
    }

    private static List<Map<String, Object>> antiJoin(Path from, Path without, int valid) {
        return Duck.query("select *, " + valid + " as is_valid, '2024-03-02' as version from " + Duck.parquet(from)
                + " a anti join " + Duck.parquet(without) + " b using (main_id) order by all");
    }
}
