package dev.lockstep.verify.report;

import static dev.lockstep.verify.report.Printable.count;

import dev.lockstep.verify.Summary;
import dev.lockstep.verify.Summary.ColumnCount;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What the page shows of one comparison. */
record Overview(
        boolean equal,
        String finding,
        List<Table> tables,
        List<Tile> tiles,
        List<Note> schema,
        List<Bar> bars,
        String agreeing,
        List<SampleRows> samples) {
    static Overview of(Summary summary) {
        long paired = summary.matching() + summary.different();
        List<String> agreeing = summary.columns().stream()
                .filter(column -> column.different() == 0 && paired > 0)
                .map(column -> Printable.text(column.name()))
                .toList();
        return new Overview(
                summary.equal(),
                finding(summary),
                List.of(
                        new Table("left", Printable.text(summary.left()), count(summary.leftRows(), "row")),
                        new Table("right", Printable.text(summary.right()), count(summary.rightRows(), "row"))),
                List.of(
                        Tile.of("matching", "Matching", summary.matching()),
                        Tile.of("different", "Different", summary.different()),
                        Tile.of("left", "Only left", summary.onlyLeft()),
                        Tile.of("right", "Only right", summary.onlyRight()),
                        Tile.of("duplicate", "Duplicate keys", summary.duplicateKeys())),
                summary.schemaDifferences().stream()
                        .map(column -> new Note(
                                Printable.text(column.column()),
                                Printable.schemaDifference(column.left(), column.right())))
                        .toList(),
                bars(summary.columns(), paired),
                String.join(", ", agreeing),
                SampleRows.all(summary));
    }

    private static String finding(Summary summary) {
        String key = "Compared by " + Printable.text(String.join(", ", summary.key())) + ": ";
        if (summary.equal()) {
            return key + "all " + count(summary.matching(), "row") + " match.";
        }
        long missing = summary.schemaDifferences().stream()
                .filter(column -> column.left() == null || column.right() == null)
                .count();
        List<String> clauses = Stream.of(
                        clause(summary.different(), "row", " with different values"),
                        clause(summary.onlyLeft() + summary.onlyRight(), "key", " on one side only"),
                        clause(summary.duplicateKeys(), "duplicate key", ""),
                        clause(missing, "column", " on one side only"))
                .flatMap(List::stream)
                .toList();
        return key + String.join(", ", clauses) + ".";
    }

    private static List<String> clause(long count, String noun, String rest) {
        return count == 0 ? List.of() : List.of(count(count, noun) + rest);
    }

    private static List<Bar> bars(List<ColumnCount> columns, long paired) {
        long longest = columns.stream().mapToLong(ColumnCount::different).max().orElse(0);
        return columns.stream()
                .filter(column -> column.different() > 0)
                .sorted(Comparator.comparingLong(ColumnCount::different).reversed())
                .map(column -> new Bar(
                        Printable.text(column.name()),
                        count(column.different()),
                        percent(100.0 * column.different() / paired),
                        100 * column.different() / longest,
                        column.samples().stream()
                                .map(sample -> new Example(
                                        Printable.key(sample.key()),
                                        Cell.changed(sample.left(), sample.right()),
                                        Cell.changed(sample.right(), sample.left())))
                                .toList()))
                .toList();
    }

    private static String percent(double share) {
        return share < 0.01 ? "<0.01%" : String.format(Locale.ROOT, share < 1 ? "%.2f%%" : "%.1f%%", share);
    }

    boolean hasSchema() {
        return !schema.isEmpty();
    }

    boolean hasColumns() {
        return !bars.isEmpty() || !agreeing.isEmpty();
    }

    record Table(String side, String name, String rows) {}

    record Tile(String style, String label, String shown, long keys) {
        static Tile of(String style, String label, long keys) {
            return new Tile(keys == 0 ? "none" : style, label, count(keys), keys);
        }
    }

    record Note(String column, String text) {}

    record Bar(String column, String rows, String share, long width, List<Example> examples) {}

    record Example(String key, Cell leftCell, Cell rightCell) {}
}
