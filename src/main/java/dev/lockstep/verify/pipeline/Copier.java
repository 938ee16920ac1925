package dev.lockstep.verify.pipeline;

import dev.lockstep.deadletter.DeadLetterWriter;
import dev.lockstep.index.BulkWriter;
import dev.lockstep.index.Edit;
import dev.lockstep.index.Target;
import dev.lockstep.index.Versioning;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Initializer;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Write;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.Collector;
import org.apache.flink.util.IOUtils;

/**
 * Fills a new index with the table's rows, on the days that the old index gives them, and with its flagged documents.
 * All get the lowest version, so that whatever the job writes stays.
 */
final class Copier extends DocumentJoin.Step {
    private static final long serialVersionUID = 1L;
    private static final int BATCH_BYTES = 8 << 20;

    private final Target successor;
    private final Path deadLetters;
    private transient BulkWriter writer;
    private transient List<Edit> batch;
    private transient long batchBytes;

    Copier(Target successor, Path deadLetters) {
        this.successor = successor;
        this.deadLetters = deadLetters;
    }

    @Override
    @Initializer
    public void open(OpenContext context) {
        writer = new BulkWriter(successor, Versioning.REPAIR, this::giveUp, stalled -> {});
        batch = new ArrayList<>();
    }

    @Override
    void take(Pair pair, Collector<Pair> out) throws IOException {
        Row row = pair.row();
        Found old = pair.document();
        if (row != null) {
            long time = old == null ? System.currentTimeMillis() : old.time(successor);
            batch.add(Edit.of(new Write(RowKey.of(successor.schema(), row), row, time)));
        } else if (old != null && old.state() == Found.State.FLAGGED) {
            batch.add(old.notLive(old.content()));
        }
        batchBytes += pair.bytes();
        if (batchBytes >= BATCH_BYTES) {
            finish();
        }
    }

    @Override
    public void finish() throws IOException {
        writer.write(batch);
        batch.clear();
        batchBytes = 0;
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(writer);
    }

    private void giveUp(DeadLetter letter) throws IOException {
        DeadLetterWriter letters = new DeadLetterWriter(deadLetters);
        letters.add(letter);
        letters.flush();
        throw Reindex.refusal(successor);
    }
}
