package dev.lockstep.verify.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.filter.Filter;
import dev.lockstep.index.Target;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.index.IndexScan;
import dev.lockstep.scan.table.TableScan;
import dev.lockstep.verify.Comparison;
import dev.lockstep.verify.Findings;
import dev.lockstep.verify.Side;
import dev.lockstep.verify.Summary;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reports pairs as any two tables' differences: the key is {@code _id}, and one more column says what else is wrong. */
final class PairReport {
    private final Target target;
    private final Schema schema;
    private final RowBuilder rows;
    private final Comparison comparison;
    private final Findings findings;

    PairReport(Path table, Target target) {
        this.target = target;
        this.schema = target.schema();
        List<Column> columns = new ArrayList<>(schema.columns());
        columns.add(new Column("(document)", ColumnType.STRING));
        columns.add(new Column(schema.indexOf("_id") < 0 ? "_id" : "(_id)", ColumnType.STRING));
        Schema shown = new Schema(columns, List.of(columns.size() - 1));
        this.rows = new RowBuilder(shown);
        this.comparison = Comparison.of(
                new Side("table " + table.getName(), new TableScan(table), shown, Filter.ALL),
                new Side("index " + target.name(), new IndexScan(target.server(), target.name()), shown, Filter.ALL));
        this.findings = new Findings(comparison.pairing());
    }

    /** Counts the pair if it differs in more than spelling, such as that of a zero, and tells whether it does. */
    boolean add(Pair pair) {
        Row row = pair.row();
        Found document = pair.document();
        String id = new String(document == null ? pair.address() : document.id(), UTF_8);
        return comparison
                .pairing()
                .compare(
                        row == null ? null : shown(id, row, "sound"),
                        document == null ? null : shown(id, document, row))
                .map(difference -> {
                    findings.add(difference);
                    return true;
                })
                .orElse(false);
    }

    Summary summary(long tableRows, long documents) {
        findings.countRows(tableRows, documents);
        return findings.summary(comparison);
    }

    private Row shown(String id, Found document, @Nullable Row tableRow) {
        return switch (document.state()) {
            case LIVE -> shown(id, document.row(schema), "sound");
            case UNMARKED -> shown(id, document.row(schema), target.index().flagField() + " is neither 1 nor 0");
            case UNREADABLE -> shown(id, tableRow, "unreadable: " + new String(document.content(), UTF_8));
            case FLAGGED -> shown(id, tableRow, "flagged");
        };
    }

    private Row shown(String id, @Nullable Row row, String condition) {
        return rows.of(column -> {
            if (column >= schema.size()) {
                return column == schema.size() ? condition : id;
            }
            return row == null ? null : row.get(column, schema.type(column));
        });
    }
}
