package dev.lockstep.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.lockstep.testing.Duck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Compares the three copies with the model, each through a reader that is not Lockstep's where there is one. */
final class Verdict {
    private static final int SHOWN = 5;

    private Verdict() {}

    /** Gives the number of rows that each copy rightly holds. */
    static int judge(Run run) throws IOException {
        Map<String, String> expected = run.history.expected();
        assertThat(expected).as("the model").isNotEmpty();
        requireEqual("the table", exported(run), expected);
        requireEqual("the plain snapshot", run.project.snapshot(Run.TABLE, "v"), expected);
        Map<String, String> live = new TreeMap<>();
        Map<String, String> flagged = new TreeMap<>();
        run.elasticsearch.forEachDocument(
                run.index,
                (id, document) -> (run.plan.flags() && document.path("is_valid").asInt() != 1 ? flagged : live)
                        .put(id, document.path("v").asText()));
        requireEqual("the index", live, expected);
        requireRowsOfHistory(run, "the flagged documents", flagged);
        requireLetters(run);
        return expected.size();
    }

    static void requireEqual(String copy, Map<String, String> rows, Map<String, String> expected) {
        List<String> wrong = Sets.union(rows.keySet(), expected.keySet()).stream()
                .filter(id -> !Objects.equals(rows.get(id), expected.get(id)))
                .map(id -> id + " is " + rows.get(id) + " for " + expected.get(id))
                .toList();
        if (!wrong.isEmpty()) {
            throw new AssertionError(wrong.size() + " wrong rows in " + copy + ": " + Iterables.limit(wrong, SHOWN));
        }
    }

    /** For a copy that may be behind: each of its rows was once right. */
    static void requireRowsOfHistory(Run run, String copy, Map<String, String> rows) {
        requireEqual(copy, rows, Maps.filterEntries(rows, row -> run.history.everPassed(row.getKey(), row.getValue())));
    }

    private static Map<String, String> exported(Run run) {
        Path export = run.project.folder().resolve("export");
        run.complete("export", "--to", export.toString());
        Map<String, String> rows = new TreeMap<>();
        Duck.forEach(
                "select id, v from " + Duck.parquet(export.resolve(Run.TABLE)),
                row -> rows.merge(
                        String.valueOf(row.get("id")), String.valueOf(row.get("v")), (one, other) -> "twice"));
        return rows;
    }

    /** Every malformed event is a dead letter, and no fault has made one of anything else. */
    private static void requireLetters(Run run) throws IOException {
        List<String> payloads = new ArrayList<>();
        for (String line : run.command("dead-letters list", "--json")
                .expect(Exit.DONE)
                .out()
                .lines()
                .toList()) {
            payloads.add(new ObjectMapper().readTree(line).path("payload").asText());
        }
        assertThat(payloads)
                .as("dead letters")
                .allMatch(payload -> payload.startsWith(EventFeed.MALFORMED))
                .containsAll(run.feed instanceof EventFeed events ? events.malformed() : Set.of());
    }
}
