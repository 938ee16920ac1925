package dev.lockstep.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.config.Changes;
import dev.lockstep.config.EventSettings;
import dev.lockstep.config.PipelineFile;
import dev.lockstep.config.Table;
import dev.lockstep.model.Change;
import dev.lockstep.testing.Events;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mutates captured events. Whatever comes of it has to be changes or a dead letter that holds the input. */
class DecoderFuzzTest {
    private static final Path CASES = Path.of("src/test/resources/cases");
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 8000);
    private static final Pattern SCALAR = Pattern.compile("(?<=:)(\"[^\"]*\"|[-\\w.]+)");
    private static final List<String> VALUES = List.of(
            "null",
            "true",
            "[]",
            "{}",
            "[[1],{}]",
            "\"\"",
            "\"x\"",
            "-1",
            "0",
            "1e400",
            "-1e-999999999",
            "NaN",
            "0.5",
            "9223372036854775807",
            "-9223372036854775808",
            "99999999999999999999",
            "\"\\ud800\"",
            "\"AAAA\"",
            "\"+999999999-12-31T23:59:59-18:00\"",
            "\"__debezium_unavailable_value\"",
            "\"binlog.\"",
            "\"t\"",
            "\"d\"",
            "{\"scale\":-2147483648,\"value\":\"AQ==\"}");

    @ParameterizedTest
    @CsvSource({
        "postgres_items,DEBEZIUM",
        "mysql_items,DEBEZIUM",
        "ordering,DEBEZIUM",
        "flat,FLAT",
        "canal_key_change,CANAL",
        "mysql_items,MAXWELL"
    })
    void anyInputGivesChangesOrADeadLetter(String name, EventSettings.Format format) throws IOException {
        Table table = PipelineFile.load(
                        CASES.resolve("pipeline.yaml"),
                        Map.of("ELASTICSEARCH_URL", "http://127.0.0.1:1", "INDEX_PREFIX", ""),
                        null)
                .tables()
                .stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow();
        Decoding decoding = new Decoding(table.schema(), EventSettings.of(format));
        List<String> lines = lines(table, format);
        Random random = new Random(name.hashCode());
        int rejected = 0;
        int decoded = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] line =
                    mutate(lines.get(random.nextInt(lines.size())), random).getBytes(ISO_8859_1);
            for (Change change : decoding.changes(line)) {
                if (change instanceof Change.Rejected letter) {
                    assertThat(Arrays.equals(
                                    letter.letter().payload(),
                                    EventLine.of(line).value()))
                            .isTrue();
                    rejected++;
                } else if (change instanceof Change.OfRow) {
                    decoded++;
                }
            }
        }
        assertThat(List.of(rejected, decoded)).allMatch(count -> count > ROUNDS / 20);
    }

    private static List<String> lines(Table table, EventSettings.Format format) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files =
                Files.list(Path.of(((Changes.Files) table.changes()).folder())).sorted()) {
            for (Path file : files.toList()) {
                lines.addAll(Files.readAllLines(file, ISO_8859_1));
            }
        }
        if (format == EventSettings.Format.MAXWELL) {
            lines.replaceAll(line -> line.replace("\"after\"", Events.json("'type':'update','ts':1,'data'"))
                    .replace("\"before\"", "\"old\""));
        }
        return lines;
    }

    private static String mutate(String line, Random random) {
        int at = random.nextInt(line.length());
        List<MatchResult> scalars = SCALAR.matcher(line).results().toList();
        MatchResult scalar = scalars.get(scalars.size()
                - 1
                - random.nextInt(random.nextBoolean() ? scalars.size() : Math.min(40, scalars.size())));
        return switch (random.nextInt(8)) {
            case 0 -> line.substring(0, at);
            case 1 -> line.substring(0, at) + (char) random.nextInt(256) + line.substring(at + 1);
            case 2 -> line.substring(0, at) + line.substring(random.nextInt(line.length()));
            default ->
                line.substring(0, scalar.start())
                        + VALUES.get(random.nextInt(VALUES.size()))
                        + line.substring(scalar.end());
        };
    }
}
