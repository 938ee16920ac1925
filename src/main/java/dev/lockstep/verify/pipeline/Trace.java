package dev.lockstep.verify.pipeline;

import static dev.lockstep.verify.report.Printable.text;
import static dev.lockstep.verify.report.Printable.value;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.index.Index;
import dev.lockstep.index.Target;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Values;
import dev.lockstep.scan.index.StoredDocument;
import dev.lockstep.scan.table.TableLookup;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shows one key in the source, the table, the index and the dead letters, and says why they differ. */
public final class Trace {
    private static final int LETTERS_SHOWN = 10;

    private final Pipeline pipeline;
    private final Table table;
    private final Schema schema;
    private final RowKey key;
    private final PrintWriter out;
    private final List<String> reasons = new ArrayList<>();
    private boolean agree = true;

    public Trace(Pipeline pipeline, Table table, RowKey key, PrintWriter out) {
        this.pipeline = pipeline;
        this.table = table;
        this.schema = table.schema();
        this.key = key;
        this.out = out;
    }

    /** Prints the trace, and tells whether every place holds what it should. */
    public boolean print() throws IOException {
        Soundness.toRead(pipeline, table);
        Row row;
        try (TableLookup rows = new TableLookup(pipeline.workDir().table(table.name()), schema)) {
            row = rows.find(key);
        }
        traceSource(row);
        line("table", spell(row));
        if (table.index() != null) {
            traceIndex(Target.of(pipeline, table), row);
        }
        List<DeadLetter> letters = KeyLetters.find(pipeline, table, key);
        letters.stream()
                .skip(Math.max(0, letters.size() - LETTERS_SHOWN))
                .forEach(letter -> line("dead letter", text(letter.origin() + ": " + letter.reason())));
        out.println();
        reasons.forEach(out::println);
        out.println(verdict(letters));
        return agree;
    }

    private String verdict(List<DeadLetter> letters) throws IOException {
        if (agree) {
            return letters.isEmpty() ? "All agree." : "All agree, but what is in a dead letter was not applied.";
        }
        if (!letters.isEmpty()) {
            return "A dead letter may be the cause. Once that is mended, run: lockstep dead-letters replay PIPELINE";
        }
        return new Ledger(pipeline.workDir()).isJobRunning()
                ? "The job is running, so a change may be in flight. `lockstep verify PIPELINE` tells for certain."
                : "`lockstep run PIPELINE` applies new changes, and `lockstep verify PIPELINE --repair` mends the index.";
    }

    private void traceSource(@Nullable Row row) throws IOException {
        Optional<Source> source = Source.of(pipeline, table);
        if (source.isEmpty()) {
            line("source", "cannot be looked up");
            if (row == null) {
                reasons.add("The key was deleted, fails the filter or has not arrived.");
            }
            return;
        }
        Row original = source.get().find(key);
        line("source", spell(original) + "  (" + text(source.get().name()) + ")");
        boolean passes = original != null && table.filter().passes(original);
        if (original != null && !passes) {
            reasons.add("The source's row fails the filter, so it belongs in neither the table nor the index.");
        }
        compare("source", passes ? original : null, "table", row);
    }

    private void traceIndex(Target target, @Nullable Row row) throws IOException {
        Optional<StoredDocument> stored;
        try (Index index = new Index(target)) {
            stored = index.document(key);
        }
        Row packed = stored.map(new Found.Packer(target, true).open()).orElse(null);
        if (packed == null) {
            line("index", "no document");
            compare("table", row, "index", null);
            return;
        }
        line("index", text(new String(stored.orElseThrow().requireSource(), UTF_8)));
        Found document = new Found(packed);
        switch (document.state()) {
            case LIVE -> compare("table", row, "index", document.row(schema));
            case FLAGGED -> {
                reasons.add("The document is flagged as deleted, so it counts as absent.");
                compare("table", row, "index", null);
            }
            case UNMARKED -> differ("The document's " + target.index().flagField() + " is neither 1 nor 0.");
            case UNREADABLE -> differ("The document is unreadable: " + new String(document.content(), UTF_8) + ".");
        }
    }

    private void compare(String first, @Nullable Row right, String second, @Nullable Row found) {
        if (right != null && found != null) {
            List<String> differing = IntStream.range(0, schema.size())
                    .filter(column -> !Objects.equals(cell(right, column), cell(found, column)))
                    .mapToObj(schema::name)
                    .toList();
            if (!differing.isEmpty()) {
                differ("The " + second + " differs from the " + first + " in " + String.join(", ", differing) + ".");
            }
        } else if (right != null) {
            differ("The " + second + " lacks the " + first + "'s row.");
        } else if (found != null) {
            differ("The " + second + " has a row that the " + first + " does not give it.");
        }
    }

    private void differ(String reason) {
        agree = false;
        reasons.add(reason);
    }

    private String spell(@Nullable Row row) {
        return row == null
                ? "no row"
                : IntStream.range(0, schema.size())
                        .mapToObj(column -> schema.name(column) + "=" + value(cell(row, column)))
                        .collect(Collectors.joining(" "));
    }

    private @Nullable String cell(Row row, int column) {
        Object value = row.get(column, schema.type(column));
        return value == null ? null : Values.text(value);
    }

    private void line(String place, String content) {
        out.println(String.format("%-12s %s", place, content));
    }
}
