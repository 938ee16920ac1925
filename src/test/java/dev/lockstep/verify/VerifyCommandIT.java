package dev.lockstep.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyCommandIT {
    @TempDir
    private Path folder;

    @Test
    void keepsValuesAsTextOnTheTerminalAndThePage() throws IOException {
        write("left/a.csv", "id,<i>名称\n1,<script>法院</script>\n");
        write("right/a.csv", "ID,<I>名称\n1,\033[2J法院\n");

        Cli run = verify("--report", folder.resolve("report.html")).expect(1);

        assertThat(run.out()).contains("<script>法院</script> → \\u001b[2J法院").doesNotContain("\033");
        assertThat(Files.readString(folder.resolve("report.html")))
                .contains("The tables differ", "&lt;script&gt;法院", "&lt;i&gt;名称")
                .doesNotContain("<script>", "<i>名称");
    }

    @Test
    void aColumnOnOneSideIsADifferenceUnlessIgnored() throws IOException {
        write("left/a.csv", "id,amount,note\n1,1.0,x\n");
        write("right/a.jsonl", "{\"amount\": 1.00, \"id\": 1}\n");

        assertThat(verify().expect(1).out()).contains("column note is only on the left");
        verify("--ignore", "NOTE").expect(0);
    }

    @Test
    void filtersByColumnsThatAreNotComparedAndSkipsOtherPartitions() throws IOException {
        write("left/day=1/a.csv", "id,amount,rank\n1,5.00,10\n2,6,9\n");
        write("left/day=2/a.parquet", "PAR1 cut off");
        write("right/a.csv", "id,amount,rank\n1,5.01,11\n");

        verify("--partition=day=1", "--where=rank > 9", "--columns=amount", "--tolerance=0.01")
                .expect(0);
    }

    @Test
    void anUnreadableRowFailsAndLeavesNoFile() throws IOException {
        write("left/a.jsonl", "{\"id\": 1}\n{\"id\": \n");
        write("right/a.jsonl", "{\"id\": 1}\n");

        assertThat(verify("--differences", folder.resolve("found.jsonl"))
                        .expect(4)
                        .err())
                .contains("a.jsonl");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("left", "right");
    }

    @Test
    void explainsMistakesBeforeItReads() throws IOException {
        write("left/a.jsonl", "{\"id\": 1, \"amount\": 2}\n");
        assertThat(verify().expect(2).err()).contains("there is no file or folder");
        write("right/a.csv", "id,amount\n1,2\n");

        assertThat(verify("--ignore=amout").expect(2).err()).contains("did you mean 'amount'");
        assertThat(verify("--differences", folder.resolve("left/a.jsonl"))
                        .expect(2)
                        .err())
                .contains("is part of");
        assertThat(Cli.run("verify", folder.resolve("left"), "http://me:hunter2@127.0.0.1/a", "--key=id")
                        .expect(2)
                        .err())
                .contains("ELASTICSEARCH_PASSWORD")
                .doesNotContain("hunter2");
    }

    private Cli verify(Object... options) {
        return Cli.run(Stream.concat(
                        Stream.of("verify", folder.resolve("left"), folder.resolve("right"), "--key=id"),
                        Stream.of(options))
                .toArray());
    }

    private void write(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), content);
    }
}
