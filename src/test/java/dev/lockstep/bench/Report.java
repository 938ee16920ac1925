package dev.lockstep.bench;

import dev.lockstep.bench.Options.Side;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.demo.events.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The results, as Markdown tables and a chart. */
final class Report {
    private final Map<String, List<Row>> tables = new LinkedHashMap<>();
    private final Map<String, Map<String, Double>> ratios = new LinkedHashMap<>();

    static final class Row {
        private final Map<String, String> cells = new LinkedHashMap<>();

        Row text(String column, String text) {
            cells.put(column, text);
            return this;
        }

        Row figure(String column, double figure, int decimals) {
            return text(column, format(figure, decimals));
        }
    }

    static String label(Workload workload) {
        return label(workload.table(), workload.shape());
    }

    static String label(SampleTable table, Workload.Shape shape) {
        return (table == SampleTable.COURT ? "court " : "SKU ") + shape.name().toLowerCase(Locale.ROOT);
    }

    static String label(Side side) {
        return side == Side.BASELINE ? "Flink SQL" : "Lockstep";
    }

    static String format(double figure, int decimals) {
        return Double.isNaN(figure) ? "not seen" : String.format(Locale.ROOT, "%,." + decimals + "f", figure);
    }

    Row row(String table) {
        Row row = new Row();
        tables.computeIfAbsent(table, none -> new ArrayList<>()).add(row);
        return row;
    }

    /** Notes how many times better than the baseline Lockstep is. */
    void ratio(String measure, String workload, double ratio) {
        if (Double.isFinite(ratio)) {
            ratios.computeIfAbsent(measure, none -> new LinkedHashMap<>()).put(workload, ratio);
        }
    }

    void print(Path chart) throws IOException {
        ratios.forEach((measure, byWorkload) -> {
            Row row = row("Times better than Flink SQL").text("Measure", measure);
            byWorkload.forEach((workload, ratio) -> row.figure(workload, ratio, 2));
        });
        tables.forEach((title, rows) -> {
            List<String> columns = rows.stream()
                    .flatMap(row -> row.cells.keySet().stream())
                    .distinct()
                    .toList();
            System.out.printf("%n### %s%n%n", title);
            printLine(columns.stream());
            printLine(columns.stream().map(column -> "---"));
            rows.forEach(row -> printLine(columns.stream().map(column -> row.cells.getOrDefault(column, ""))));
        });
        if (!ratios.isEmpty()) {
            Files.createDirectories(chart.toAbsolutePath().getParent());
            Files.writeString(chart, Chart.svg(ratios));
            System.err.println("The chart is in " + chart);
        }
    }

    private static void printLine(Stream<String> cells) {
        System.out.println(cells.collect(Collectors.joining(" | ", "| ", " |")));
    }
}
