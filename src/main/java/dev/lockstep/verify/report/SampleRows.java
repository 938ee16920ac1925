package dev.lockstep.verify.report;

import static dev.lockstep.verify.report.Printable.count;

import dev.lockstep.verify.Summary;
import dev.lockstep.verify.Summary.ColumnCount;
import dev.lockstep.verify.Summary.Sample;
import dev.lockstep.verify.Summary.Samples;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sample rows of one kind of difference. A key's left row stands directly above its right row. */
record SampleRows(String title, String extent, List<String> keyHeads, List<String> heads, List<Group> groups) {
    /** A wider table scrolls, so its differing columns come first. */
    private static final int COLUMNS_IN_VIEW = 6;

    static List<SampleRows> all(Summary summary) {
        Samples samples = summary.samples();
        return Stream.of(
                        of("Different rows", summary.different(), samples.different(), summary),
                        of("Only left", summary.onlyLeft(), samples.onlyLeft(), summary),
                        of("Only right", summary.onlyRight(), samples.onlyRight(), summary),
                        of("Duplicate keys", summary.duplicateKeys(), samples.duplicateKeys(), summary))
                .filter(table -> !table.groups().isEmpty())
                .toList();
    }

    private static SampleRows of(String title, long keys, List<Sample> samples, Summary summary) {
        List<String> columns = new ArrayList<>(
                summary.columns().stream().map(ColumnCount::name).toList());
        if (columns.size() > COLUMNS_IN_VIEW) {
            columns.sort(Comparator.comparing(name ->
                    samples.stream().noneMatch(sample -> sample.columns().contains(name))));
        }
        return new SampleRows(
                title,
                keys > samples.size() ? samples.size() + " of " + count(keys) : count(keys),
                summary.key().stream().map(Printable::text).toList(),
                columns.stream().map(Printable::text).toList(),
                samples.stream().map(sample -> group(sample, columns)).toList());
    }

    private static Group group(Sample sample, List<String> columns) {
        List<Line> lines = new ArrayList<>();
        if (sample.left() != null) {
            lines.add(line("left", sample.leftRows(), cells(columns, sample, sample.left(), sample.right()), lines));
        }
        if (sample.right() != null) {
            lines.add(line("right", sample.rightRows(), cells(columns, sample, sample.right(), sample.left()), lines));
        }
        return new Group(sample.key().values().stream().map(Printable::value).toList(), lines.size(), lines);
    }

    private static Line line(String side, long rows, List<Cell> cells, List<Line> above) {
        return new Line(side, rows > 1 ? " × " + count(rows) : "", above.isEmpty(), cells);
    }

    private static List<Cell> cells(
            List<String> columns,
            Sample sample,
            Map<String, @Nullable String> row,
            @Nullable Map<String, @Nullable String> other) {
        return columns.stream()
                .map(name -> other != null && sample.columns().contains(name)
                        ? Cell.changed(row.get(name), other.get(name))
                        : Cell.plain(row.get(name)))
                .toList();
    }

    record Group(List<String> keyValues, int span, List<Line> lines) {}

    record Line(String side, String times, boolean leading, List<Cell> cells) {}
}
