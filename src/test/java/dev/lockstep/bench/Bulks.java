package dev.lockstep.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import dev.lockstep.demo.events.JsonText;
import dev.lockstep.demo.events.SampleTable;
import dev.lockstep.demo.events.Workload;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.flink.util.function.FunctionUtils;

/** Posts ready-made bulks. Their time is the limit that Elasticsearch sets for any job. */
final class Bulks {
    private static final int MAX_ACTIONS = 5000;
    private static final int MAX_BYTES = 8 << 20;

    /** The lines of an action, around the id and the document. */
    private enum Action {
        INDEX("{\"index\":{\"_id\":\"%s\"}}\n%s\n"),
        VERSIONED("{\"index\":{\"_id\":\"%s\",\"version\":1,\"version_type\":\"external\"}}\n%s\n"),
        DELETE("{\"delete\":{\"_id\":\"%s\"}}\n"),
        UPSERT("{\"update\":{\"_id\":\"%1$s\"}}\n{\"doc\":%2$s,\"upsert\":%2$s}\n");

        private final String lines;

        Action(String lines) {
            this.lines = lines;
        }
    }

    private Bulks() {}

    static void measure(Lab lab, Input input, Report report) throws IOException {
        try (Index index = new Index(lab, input.workload().table())) {
            List<Path> bulks = write(lab, input.workload(), index, Action.INDEX);
            Disk.settle();
            double cpuBefore = lab.elasticsearchCpuSeconds();
            long start = System.nanoTime();
            post(lab, index, bulks);
            report.row("The limit: posting the final rows as ready-made bulks")
                    .text("Workload", Report.label(input.workload()))
                    .figure("Wall s", (System.nanoTime() - start) / 1e9, 1)
                    .figure("Elasticsearch CPU s", lab.elasticsearchCpuSeconds() - cpuBefore, 1)
                    .figure("Documents", input.live().rows(), 0);
        }
    }

    /** Sends the actions of both sides, so that neither pays for compiling Elasticsearch's code. */
    static void warmUp(Lab lab) throws IOException {
        for (SampleTable table : SampleTable.values()) {
            Workload workload = new Workload(table, Workload.Shape.LOAD, lab.options().warmUp, 0);
            try (Index index = new Index(lab, table)) {
                for (Action action : List.of(Action.VERSIONED, Action.DELETE, Action.UPSERT)) {
                    post(lab, index, write(lab, workload, index, action));
                }
            }
        }
    }

    private static List<Path> write(Lab lab, Workload workload, Index index, Action action) throws IOException {
        Path folder = lab.newFolder();
        List<Path> bulks = new ArrayList<>();
        Iterator<List<String>> rows = workload.outcome().liveRows().iterator();
        while (rows.hasNext()) {
            ByteArrayOutputStream bulk = new ByteArrayOutputStream();
            Iterator<List<String>> some = Iterators.limit(rows, MAX_ACTIONS);
            while (some.hasNext() && bulk.size() < MAX_BYTES) {
                List<String> row = some.next();
                byte[] document = JsonText.object(json -> {
                    JsonText.fields(json, workload.table(), index.fields(), row);
                    json.writeNumberField(index.flagField(), 1);
                    for (String day : index.dayFields()) {
                        json.writeStringField(day, "2024-06-01");
                    }
                });
                bulk.write(action.lines
                        .formatted(row.get(0), new String(document, UTF_8))
                        .getBytes(UTF_8));
            }
            bulks.add(Files.write(folder.resolve(bulks.size() + ".ndjson"), bulk.toByteArray()));
        }
        return bulks;
    }

    private static void post(Lab lab, Index index, List<Path> bulks) {
        String path = "/" + index.name() + "/_bulk?filter_path=errors";
        bulks.parallelStream().forEach(FunctionUtils.uncheckedConsumer(bulk -> {
            assertThat(lab.http()
                            .call("POST", path, Files.readAllBytes(bulk))
                            .ok()
                            .get("errors")
                            .asBoolean())
                    .as("errors in a bulk")
                    .isFalse();
            Files.delete(bulk);
        }));
    }
}
