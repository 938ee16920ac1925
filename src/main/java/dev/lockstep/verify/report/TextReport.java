package dev.lockstep.verify.report;

import static dev.lockstep.verify.report.Printable.count;

import dev.lockstep.verify.Summary;
import dev.lockstep.verify.Summary.CellSample;
import dev.lockstep.verify.Summary.ColumnCount;
import dev.lockstep.verify.Summary.Sample;
import dev.lockstep.verify.Summary.SchemaDifference;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The short summary for a terminal. */
public final class TextReport {
    private static final int KEYS_SHOWN = 3;
    private static final int COLUMNS_SHOWN = 10;

    private TextReport() {}

    public static void print(Summary summary, PrintWriter out) {
        line(out, "left", summary.leftRows(), "rows in " + Printable.text(summary.left()));
        line(out, "right", summary.rightRows(), "rows in " + Printable.text(summary.right()));
        if (!summary.equal()) {
            line(out, "matching", summary.matching(), "");
            keys(out, "different", summary.different(), summary.samples().different());
            keys(out, "only left", summary.onlyLeft(), summary.samples().onlyLeft());
            keys(out, "only right", summary.onlyRight(), summary.samples().onlyRight());
            keys(
                    out,
                    "duplicate keys",
                    summary.duplicateKeys(),
                    summary.samples().duplicateKeys());
        }
        columns(out, summary.columns());
        for (SchemaDifference column : summary.schemaDifferences()) {
            out.println("column " + Printable.text(column.column()) + " is "
                    + Printable.schemaDifference(column.left(), column.right()));
        }
        out.println(summary.equal() ? "The tables are equal." : "The tables differ.");
    }

    private static void keys(PrintWriter out, String label, long count, List<Sample> samples) {
        String keys = samples.stream()
                .limit(KEYS_SHOWN)
                .map(sample -> Printable.key(sample.key()))
                .collect(Collectors.joining(", ", "", count > KEYS_SHOWN ? ", …" : ""));
        line(out, label, count, keys);
    }

    private static void line(PrintWriter out, String label, long count, String detail) {
        out.println(String.format("%-14s %11s  %s", label, count(count), detail).stripTrailing());
    }

    private static void columns(PrintWriter out, List<ColumnCount> columns) {
        List<ColumnCount> differing = columns.stream()
                .filter(column -> column.different() > 0)
                .sorted(Comparator.comparingLong(ColumnCount::different).reversed())
                .toList();
        differing.stream().limit(COLUMNS_SHOWN).forEach(column -> {
            CellSample sample = column.samples().get(0);
            out.println("column " + Printable.text(column.name()) + " differs in " + count(column.different(), "row")
                    + "; at " + Printable.key(sample.key()) + ": " + Printable.value(sample.left()) + " → "
                    + Printable.value(sample.right()));
        });
        if (differing.size() > COLUMNS_SHOWN) {
            out.println("and " + count(differing.size() - COLUMNS_SHOWN, "more column"));
        }
    }
}
