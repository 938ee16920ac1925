package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.lockstep.config.PipelineFile;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** What the manual and the help show has to be what the product takes. */
class DocsTest {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^( *)```(\\w*)\n(.*?)^ *```");
    private static final Pattern COMMAND =
            Pattern.compile("(?m)(?:^\\s*(?:\\$ )?|&& )(?:\\w+=\\S+ )*(?:\\S*bin/)?lockstep ([^#|>&`\n]+)");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

    @Test
    void everyCommandInTheDocsParses() throws IOException {
        List<String> commands = new ArrayList<>();
        for (Path page : pages()) {
            // Brackets mark a synopsis.
            commandsIn(Files.readString(page)).stream()
                    .filter(line -> !line.contains("["))
                    .forEach(commands::add);
        }
        assertThat(commands).hasSizeGreaterThan(20).allSatisfy(DocsTest::parse);
    }

    @Test
    void everyCommandHasAnExampleThatParses() {
        subcommands(Lockstep.commandLine())
                .filter(command -> !command.getCommandName().equals("generate-completion"))
                .forEach(command -> assertThat(commandsIn(String.join(
                                        "\n",
                                        command.getCommandSpec().usageMessage().footer())
                                .replace("%n", "\n")
                                .replace("Example:", "")))
                        .as(command.getCommandName())
                        .isNotEmpty()
                        .allSatisfy(DocsTest::parse));
    }

    @Test
    void everyPipelineFileInTheDocsLoads(@TempDir Path folder) throws IOException {
        Files.copy(Path.of("examples/sku-descriptions/index.json"), folder.resolve("index.json"));
        int loaded = 0;
        for (Path page : pages()) {
            for (MatchResult block :
                    BLOCK.matcher(Files.readString(page)).results().toList()) {
                String text = block.group(3).stripIndent();
                if (block.group(2).equals("yaml") && text.contains("tables:")) {
                    Path file = Files.writeString(folder.resolve("pipeline.yaml"), text);
                    assertThatCode(() -> PipelineFile.load(file, environment(text), (kudu, table) -> kuduSchema()))
                            .as("%s:%n%s", page, text)
                            .doesNotThrowAnyException();
                    loaded++;
                }
            }
        }
        assertThat(loaded).isGreaterThan(3);
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        for (Path page : pages()) {
            assertThat(LINK.matcher(Files.readString(page)).results().map(link -> page.resolveSibling(link.group(1))))
                    .as("links of %s", page)
                    .allMatch(Files::exists);
        }
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> files = Stream.concat(Files.walk(Path.of("docs")), Files.walk(Path.of("examples")))) {
            return Stream.concat(
                            Stream.of(Path.of("README.md")),
                            files.filter(file -> file.toString().endsWith(".md")))
                    .toList();
        }
    }

    private static List<String> commandsIn(String script) {
        return COMMAND.matcher(script.replace("\\\n", " "))
                .results()
                .map(command -> command.group(1))
                .toList();
    }

    private static void parse(String line) {
        String[] arguments = new StringTokenizer(line)
                .setQuoteMatcher(StringMatcherFactory.INSTANCE.quoteMatcher())
                .getTokenArray();
        assertThatCode(() -> Lockstep.commandLine().parseArgs(arguments))
                .as("lockstep %s", line)
                .doesNotThrowAnyException();
    }

    private static Stream<CommandLine> subcommands(CommandLine parent) {
        return parent.getSubcommands().values().stream()
                .flatMap(child -> Stream.concat(Stream.of(child), subcommands(child)));
    }

    private static Map<String, String> environment(String text) {
        return VARIABLE.matcher(text)
                .results()
                .map(variable -> variable.group(1))
                .distinct()
                .collect(Collectors.toMap(
                        name -> name, name -> name.contains("URL") ? "http://127.0.0.1:9200" : "127.0.0.1:1"));
    }

    private static Schema kuduSchema() {
        return new Schema(
                Stream.of("cbid", "ptype", "structedent", "updatetime")
                        .map(name -> new Column(name, ColumnType.STRING))
                        .toList(),
                List.of(0));
    }
}
