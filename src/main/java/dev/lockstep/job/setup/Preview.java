package dev.lockstep.job.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lockstep.config.EventSettings;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.format.Event;
import dev.lockstep.format.EventDecoder;
import dev.lockstep.format.RowJson;
import dev.lockstep.index.IndexFit;
import dev.lockstep.index.Target;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Change;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Write;
import dev.lockstep.scan.Scan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Reads a sample of a table's input as a job would, and shows what becomes of it. */
record Preview(Pipeline pipeline, Table table, CheckReport findings) {
    private static final int EXAMPLES = 2;

    void events(String subject, EventSettings settings, Samples samples) throws IOException {
        EventDecoder decoder = new EventDecoder(table, settings);
        List<Change> changes = new ArrayList<>();
        for (Event event : samples.events()) {
            decoder.decode(event, changes::add);
        }
        List<Write> rows = new ArrayList<>();
        List<String> refusals = new ArrayList<>();
        for (Change change : changes) {
            if (change instanceof Change.Upsert upsert) {
                rows.add(new Write(upsert.key(), upsert.row(), upsert.stamp().time()));
            } else if (change instanceof Change.Rejected rejected) {
                refusals.add(describe(rejected.letter()));
            }
        }
        report(subject, samples.events().size() + " sampled events", rows, refusals);
        List<EventTree> trees = EventTree.of(samples);
        if (!trees.isEmpty() && EventDrafts.format(trees) != settings.format()) {
            findings.failed(subject + ": the events look like another format. Set changes.format to "
                    + EventDrafts.format(trees).name().toLowerCase(Locale.ROOT));
            return;
        }
        Set<String> tables = EventDrafts.tables(trees);
        if (settings.sourceTable() == null && tables.size() > 1) {
            findings.warning(subject + ": the events are of the tables " + tables
                    + ". Unless they are shards of one table, pick one with changes.source-table");
        } else if (settings.sourceTable() != null && !trees.isEmpty() && rows.isEmpty() && refusals.isEmpty()) {
            findings.warning(subject + ": no sampled row is of " + settings.sourceTable() + ", but of " + tables);
        }
        new Upstream(table, settings, trees, changes).warnings().forEach(findings::warning);
    }

    void rows(String subject, Scan scan) throws IOException {
        RowSample sample = new RowSample(scan.splits(table.schema()));
        List<Write> rows = new ArrayList<>();
        List<String> refusals =
                new ArrayList<>(sample.letters().stream().map(Preview::describe).toList());
        for (Row row : sample.rows()) {
            try {
                rows.add(new Write(RowKey.of(table.schema(), row), row, System.currentTimeMillis()));
            } catch (BadInputException e) {
                refusals.add(e.reason());
            }
        }
        report(subject, rows.size() + refusals.size() + " sampled rows", rows, refusals);
        long repeats = rows.size() - rows.stream().map(Write::key).distinct().count();
        if (repeats > 0) {
            findings.warning(subject + ": " + repeats + " sampled rows repeat a key, and only one row of a key is"
                    + " kept. Check that " + table.schema().keyNames() + " is the whole key");
        }
    }

    private void report(String subject, String sampled, List<Write> rows, List<String> refusals) throws IOException {
        List<Write> passing = rows.stream()
                .filter(write -> write.row() != null && table.filter().passes(write.row()))
                .toList();
        if (refusals.isEmpty()) {
            findings.passed(subject + ": read " + sampled);
        } else if (rows.isEmpty()) {
            findings.failed(subject + ": no row can be read from " + sampled + ". " + refusals.get(0));
        } else {
            findings.warning(subject + ": " + refusals.size() + " of " + sampled + " would be dead letters. The first: "
                    + refusals.get(0));
        }
        if (passing.isEmpty() && !rows.isEmpty()) {
            findings.warning(subject + ": none of " + rows.size() + " sampled rows passes the filter");
        }
        for (Write write : passing.subList(0, Math.min(EXAMPLES, passing.size()))) {
            findings.example(
                    "row     ", new String(new RowJson(table.schema()).bytes(requireNonNull(write.row())), UTF_8));
            if (table.index() != null) {
                findings.example("document", IndexFit.document(Target.of(pipeline, table), write));
            }
        }
    }

    private static String describe(DeadLetter letter) {
        return letter.origin() + ": " + letter.reason();
    }
}
