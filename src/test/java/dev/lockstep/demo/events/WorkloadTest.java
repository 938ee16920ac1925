package dev.lockstep.demo.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.demo.events.Step.Operation;
import dev.lockstep.demo.events.Workload.Shape;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkloadTest {
    @Test
    void churnHasTheStatedMix() {
        List<Step> steps = steps(Shape.CHURN);
        List<Step> hits = steps.stream()
                .filter(step -> step.operation() != Operation.INSERT)
                .toList();

        assertThat(share(steps, step -> step.operation() == Operation.INSERT)).isCloseTo(0.25, within(0.01));
        assertThat(share(hits, step -> step.operation() == Operation.DELETE)).isCloseTo(0.05, within(0.01));
        assertThat(share(hits, step -> step.operation() == Operation.UPDATE && step.before() == step.after()))
                .isCloseTo(0.25, within(0.01));
    }

    @Test
    void disorderRepeatsAndDelaysStepsButLosesNone() {
        List<Step> ordered = steps(Shape.CHURN);
        List<Step> disordered = steps(Shape.DISORDERED_CHURN);

        assertThat(disordered).hasSizeGreaterThan(ordered.size());
        assertThat(disordered.stream().distinct().toList()).isNotEqualTo(ordered);
        assertThat(new HashSet<>(disordered).equals(new HashSet<>(ordered))).isTrue();
    }

    @Test
    void courtRowsAreAboutTwoKilobytesAndCompressLikeProse() throws IOException {
        List<String> rows = new Workload(SampleTable.COURT, Shape.LOAD, 1000, 1)
                .outcome()
                .sourceRows()
                .map(row -> String.join("\t", row))
                .toList();
        byte[] text = String.join("\n", rows).getBytes(UTF_8);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(text);
        }

        assertThat(text.length / rows.size()).isBetween(1800, 2200);
        assertThat((double) text.length / packed.size()).isBetween(2.0, 4.0);
    }

    @ParameterizedTest
    @EnumSource
    void theEventsLeadToTheOutcome(SampleTable table, @TempDir Path folder) throws IOException {
        Path file = folder.resolve("events.jsonl");
        Outcome outcome = EventFiles.write(new Workload(table, Shape.CHURN, 1000, 7), Spelling.DEBEZIUM, file);

        ObjectMapper json = new ObjectMapper();
        Map<String, List<String>> rows = new HashMap<>();
        for (String line : Files.readAllLines(file)) {
            String[] record = line.split("\t");
            JsonNode event = json.readTree(record[1]);
            if (!event.isNull()) {
                assertThat(values(event.get("before"))).isEqualTo(rows.getOrDefault(record[0], List.of()));
                rows.put(record[0], values(event.get("after")));
            } else {
                assertThat(rows.remove(record[0])).isEmpty();
            }
        }
        assertThat(rows.values())
                .containsExactlyInAnyOrderElementsOf(outcome.sourceRows().toList());
    }

    private static List<String> values(JsonNode row) {
        return row.valueStream()
                .map(value -> value.isNull() ? null : value.asText())
                .toList();
    }

    private static List<Step> steps(Shape shape) {
        List<Step> steps = new ArrayList<>();
        new Workload(SampleTable.SKU, shape, 50_000, 3).play(steps::add);
        return steps;
    }

    private static double share(List<Step> steps, Predicate<Step> test) {
        return (double) steps.stream().filter(test).count() / steps.size();
    }
}
