package dev.lockstep.bench;

import dev.lockstep.config.IndexSettings.OnDelete;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.demo.events.Workload;
import dev.lockstep.demo.events.Workload.Shape;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The benchmark's settings. The defaults are those of the reported figures. */
final class Options {
    @Option(
            names = "--workloads",
            split = ",",
            defaultValue = "court-load,court-churn,sku-load,sku-churn",
            description = "Which workloads to run.")
    List<Named> names;

    @Option(names = "--sides", split = ",", defaultValue = "baseline,lockstep", description = "Which jobs to run.")
    List<Side> sides;

    @Option(names = "--court-events", description = "Events in a court workload.")
    int courtEvents = 500_000;

    @Option(names = "--sku-events", description = "Events in a SKU workload.")
    int skuEvents = 2_000_000;

    @Option(names = "--runs", description = "Runs of each side, of which the median is reported.")
    int runs = 3;

    @Option(names = "--seed", description = "A fresh one by default.")
    @Nullable
    Long seed;

    @Option(names = "--heap", description = "Each job's heap.")
    String heap = "2g";

    @Option(names = "--on-delete", description = "Lockstep's index.on-delete. The baseline can only remove.")
    OnDelete onDelete = OnDelete.FLAG;

    @Option(names = "--counts-only", description = "Check the index by counts, without reading its documents.")
    boolean countsOnly;

    @Option(names = "--warm-up", description = "Documents of each table that warm a new Elasticsearch.")
    int warmUp = 60_000;

    @Option(names = "--kafka", description = "A running Kafka. With --seed, topics stay there for the next time.")
    @Nullable
    String kafka;

    @Option(names = "--elasticsearch", description = "The URL of a running, warmed Elasticsearch 7.")
    @Nullable
    String elasticsearch;

    @Option(
            names = "--delay-workloads",
            split = ",",
            defaultValue = "court-churn,sku-load",
            description = "delay: which of the workloads to run at a steady rate.")
    List<Named> delayed;

    @Option(names = "--rate", description = "delay: events a second. By default half the baseline's top rate.")
    @Nullable
    Integer rate;

    @Option(names = "--seconds", description = "delay: how long to measure, after half as long unmeasured.")
    int seconds = 20;

    @Option(names = "--scale-events", description = "scale: SKU events in the smaller of the two loads.")
    int scaleEvents = 500_000;

    @Option(names = "--features", description = "features: a regular expression that picks rows by name.")
    Pattern features = Pattern.compile(".*");

    @Option(
            names = "--feature-sizes",
            split = ",",
            defaultValue = "1000,200000",
            description = "features: how many court events or rows.")
    List<Integer> featureSizes;

    @Option(names = "--verify-rows", description = "verify: the rows of each table.")
    long verifyRows = 10_000_000;

    @Option(names = "--chart", description = "Where the chart of the ratios goes.")
    Path chart = Path.of("target/ratios.svg");

    enum Side {
        BASELINE,
        LOCKSTEP
    }

    enum Named {
        COURT_LOAD(SampleTable.COURT, Shape.LOAD),
        COURT_CHURN(SampleTable.COURT, Shape.CHURN),
        SKU_LOAD(SampleTable.SKU, Shape.LOAD),
        SKU_CHURN(SampleTable.SKU, Shape.CHURN);

        private final SampleTable table;
        private final Shape shape;

        Named(SampleTable table, Shape shape) {
            this.table = table;
            this.shape = shape;
        }

        @Override
        public String toString() {
            return Report.label(table, shape).toLowerCase(Locale.ROOT).replace(' ', '-');
        }
    }

    Workload workload(Named name, long chosenSeed) {
        return new Workload(
                name.table, name.shape, name.table == SampleTable.COURT ? courtEvents : skuEvents, chosenSeed);
    }
}
