package dev.lockstep.bench;

import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.Map;

/** Bars of ratios, by measure and workload. The scale is logarithmic, and a bar to the left of 1x is a loss. */
final class Chart {
    private static final int WIDTH = 760;
    private static final int LINE = 20;
    private static final int TOP = 56;
    private static final int LABELS = 250;

    private final StringBuilder shapes = new StringBuilder();
    private final int lowestPower;
    private final int highestPower;

    private Chart(Map<String, Map<String, Double>> ratios) {
        DoubleSummaryStatistics powers = ratios.values().stream()
                .flatMap(byWorkload -> byWorkload.values().stream())
                .mapToDouble(Chart::power)
                .summaryStatistics();
        lowestPower = (int) Math.min(0, Math.floor(powers.getMin()));
        highestPower = (int) Math.max(2, Math.ceil(powers.getMax()));
    }

    static String svg(Map<String, Map<String, Double>> ratios) {
        int height = TOP
                + ratios.values().stream()
                        .mapToInt(bars -> bars.size() * LINE + LINE / 2)
                        .sum();
        Chart chart = new Chart(ratios);
        chart.add(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='13'>",
                WIDTH, height);
        chart.add("<rect width='100%%' height='100%%' fill='white'/>");
        chart.add(
                "<text x='10' y='22' font-size='16' font-weight='bold'>Lockstep, times better than tuned Flink SQL</text>");
        for (int power = chart.lowestPower; power <= chart.highestPower; power++) {
            chart.gridLine(power, height);
        }
        int y = TOP;
        for (Map.Entry<String, Map<String, Double>> measure : ratios.entrySet()) {
            chart.add("<text x='10' y='%d' font-weight='bold'>%s</text>", y + 13, measure.getKey());
            for (Map.Entry<String, Double> bar : measure.getValue().entrySet()) {
                chart.bar(y, bar.getKey(), bar.getValue());
                y += LINE;
            }
            y += LINE / 2;
        }
        return chart.shapes + "</svg>\n";
    }

    private void gridLine(int power, int height) {
        add("<path d='M%.0f %dV%d' stroke='%s'/>", x(power), TOP - 6, height, power == 0 ? "#333" : "#ddd");
        String label = power < 0 ? "1/" + (1 << -power) : (1 << power) + "x";
        add("<text x='%.0f' y='%d' text-anchor='middle' fill='#555'>%s</text>", x(power), TOP - 10, label);
    }

    private void bar(int y, String workload, double ratio) {
        double left = Math.min(x(0), x(power(ratio)));
        double right = Math.max(x(0), x(power(ratio)));
        add("<text x='%d' y='%d' text-anchor='end'>%s</text>", LABELS - 8, y + 13, workload);
        add(
                "<rect x='%.1f' y='%d' width='%.1f' height='16' fill='%s'/>",
                left, y, right - left, ratio < 1 ? "#c0504d" : "#2f6fb3");
        add("<text x='%.0f' y='%d'>%.1fx</text>", right + 5, y + 13, ratio);
    }

    private double x(double power) {
        return LABELS + (power - lowestPower) * (WIDTH - LABELS - 60) / (highestPower - lowestPower);
    }

    private void add(String shape, Object... values) {
        shapes.append(String.format(Locale.ROOT, shape, values)).append('\n');
    }

    private static double power(double ratio) {
        return Math.log(ratio) / Math.log(2);
    }
}
