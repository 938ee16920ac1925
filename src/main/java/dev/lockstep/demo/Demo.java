package dev.lockstep.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.config.ElasticsearchSettings;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.demo.events.Spelling;
import dev.lockstep.demo.events.Workload;
import dev.lockstep.model.StopException;
import dev.lockstep.scan.index.Elasticsearch;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Locale;

/** Syncs made-up events of both example tables, and shows what became of them. */
public final class Demo {
    private static final int PARTITIONS = 2;
    private static final long SEED = 1;

    private final String kafka;
    private final String elasticsearch;
    private final PrintWriter out;
    private final PrintWriter err;

    public Demo(String kafka, String elasticsearch, PrintWriter out, PrintWriter err) {
        this.kafka = kafka;
        this.elasticsearch = elasticsearch;
        this.out = out;
        this.err = err;
    }

    /** Sends the events, and writes the pipeline file that syncs them into a folder. */
    public Path prepare(Path folder) throws IOException {
        ExamplePipeline pipeline = new ExamplePipeline("demo", kafka, elasticsearch);
        for (SampleTable table : SampleTable.values()) {
            Workload workload = workload(table);
            err.printf(
                    Locale.ROOT,
                    "Sending %,d inserts, updates and deletes of %s, some of them twice and some late%n",
                    workload.events(),
                    table.tableName());
            String topic =
                    pipeline.add(table, table.tableName()).at("/changes/topic").asText();
            Topic.fill(kafka, topic, PARTITIONS, workload, Spelling.DEBEZIUM);
        }
        return pipeline.write(folder);
    }

    /** Prints each table's counts and files, and one flagged document. */
    public void show(Path folder) throws IOException {
        try (Elasticsearch client = new Elasticsearch(ElasticsearchSettings.of(URI.create(elasticsearch)))) {
            out.println();
            showCounts(client, SampleTable.COURT, folder);
            JsonNode flagged = showCounts(client, SampleTable.SKU, folder);
            out.printf("A deleted row stays in the index, flagged:%n%s%n", flagged.toPrettyString());
        }
    }

    /** Gives one of the table's flagged documents. */
    private JsonNode showCounts(Elasticsearch client, SampleTable table, Path folder) throws IOException {
        JsonNode index = ExamplePipeline.settings(table).get("index");
        String path = Elasticsearch.path(index.get("name").asText());
        String search = path + "/_search?size=1&track_total_hits=true&q="
                + index.get("flag-field").asText() + ":";
        client.call("POST", path + "/_refresh", null);
        long live = client.call("GET", search + 1, null).at("/hits/total/value").asLong();
        JsonNode flagged = client.call("GET", search + 0, null).get("hits");
        long expected = workload(table).outcome().liveRows().count();
        if (live != expected) {
            throw new StopException(
                    table.tableName() + " should have " + expected + " live documents, but has " + live);
        }
        out.printf(
                Locale.ROOT,
                "%s%n  index    %s: %,d live documents, %,d flagged%n  Parquet  %s%n%n",
                table.tableName(),
                index.get("name").asText(),
                live,
                flagged.at("/total/value").asLong(),
                parquet(folder, table));
        return flagged.at("/hits/0/_source");
    }

    /** A run that Ctrl-C has stopped publishes nothing. */
    public static boolean isPublished(Path folder) {
        return Files.exists(parquet(folder, SampleTable.SKU));
    }

    public static Workload workload(SampleTable table) {
        int events = table == SampleTable.COURT ? 5_000 : 20_000;
        return new Workload(
                table,
                Workload.Shape.DISORDERED_CHURN,
                events,
                SEED,
                Instant.now().minusMillis(events));
    }

    private static Path parquet(Path folder, SampleTable table) {
        return folder.resolve("work/parquet").resolve(table.tableName());
    }
}
