package dev.lockstep.verify.pipeline;

import com.google.common.collect.Iterables;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.index.BulkWriter;
import dev.lockstep.index.Edit;
import dev.lockstep.index.Target;
import dev.lockstep.index.Versioning;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Write;
import dev.lockstep.scan.index.StoredDocument;
import dev.lockstep.scan.table.TableLookup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.function.ThrowingConsumer;

/** Writes chosen keys' documents again from the table, never over a newer write of a running job. */
public record Rewriter(Path table, Target target, Checkpoints checkpoints) {
    private static final int BATCH_KEYS = 200;

    /** For a table whose index is prepared. */
    public static Rewriter of(Pipeline pipeline, Table table, Checkpoints checkpoints) {
        return new Rewriter(pipeline.workDir().table(table.name()), Target.of(pipeline, table), checkpoints);
    }

    /** A key that the table lacks is flagged or removed. What the index refuses goes to {@code rejected}. */
    public void rewrite(Set<RowKey> keys, ThrowingConsumer<DeadLetter, IOException> rejected) throws IOException {
        if (keys.isEmpty()) {
            return;
        }
        try (BulkWriter writer = new BulkWriter(target, Versioning.REPAIR, rejected, stalled -> {});
                TableLookup rows = new TableLookup(table, target.schema())) {
            Map<RowKey, Long> versions = versions(keys, writer);
            // After it, the table is at least as new as the documents that had these versions.
            checkpoints.awaitNext();
            for (List<Map.Entry<RowKey, Long>> batch : Iterables.partition(versions.entrySet(), BATCH_KEYS)) {
                List<Edit> edits = new ArrayList<>();
                for (Map.Entry<RowKey, Long> seen : batch) {
                    Write write = new Write(seen.getKey(), rows.find(seen.getKey()), System.currentTimeMillis());
                    edits.add(Edit.of(write).above(seen.getValue()));
                }
                writer.write(edits);
            }
        }
    }

    private static Map<RowKey, Long> versions(Set<RowKey> keys, BulkWriter writer) throws IOException {
        long began = Versioning.now();
        Map<RowKey, Long> versions = new HashMap<>();
        for (List<RowKey> batch : Iterables.partition(keys, BATCH_KEYS)) {
            List<StoredDocument> documents = writer.read(batch);
            for (int item = 0; item < batch.size(); item++) {
                StoredDocument document = documents.get(item);
                versions.put(batch.get(item), document.source() == null ? began : document.version());
            }
        }
        return versions;
    }
}
