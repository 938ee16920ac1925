package dev.lockstep.verify.pipeline;

import static java.util.Objects.requireNonNull;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.deadletter.DeadLetterWriter;
import dev.lockstep.index.BulkWriter;
import dev.lockstep.index.Edit;
import dev.lockstep.index.Target;
import dev.lockstep.index.Versioning;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Write;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Mends documents from the table. Each write takes the version just above the one that the scan saw, or for a missing
 * document the time before the scan, so it loses against whatever the job has written since.
 */
final class Repair implements Closeable {
    private static final int BATCH_BYTES = 8 << 20;

    private final long began = Versioning.now();
    private final Target target;
    private final JobWrites job;
    private final Rewriter rewriter;
    private final DeadLetterWriter deadLetters;
    private final BulkWriter writer;
    private final List<Pair> batch = new ArrayList<>();
    private long batchBytes;
    private long attempted;
    private long refused;

    /** To be created before either side is read. */
    Repair(Pipeline pipeline, Table table, Target target, Checkpoints checkpoints, JobWrites job) {
        this.target = target;
        this.job = job;
        this.rewriter = new Rewriter(pipeline.workDir().table(table.name()), target, checkpoints);
        this.deadLetters = new DeadLetterWriter(pipeline.workDir().deadLetters(table.name()));
        this.writer = new BulkWriter(target, Versioning.REPAIR, this::reject, stalled -> {});
    }

    void add(Pair pair) throws IOException {
        attempted++;
        batch.add(pair);
        batchBytes += pair.bytes();
        if (batchBytes >= BATCH_BYTES) {
            write();
        }
    }

    /** The job writes nothing for a delete whose document is missing or flagged, so no version guards those keys. */
    void finish() throws IOException {
        if (attempted > 0) {
            write();
            job.catchUp();
            rewriter.rewrite(job.takeContested(), this::reject);
        }
        deadLetters.flush();
    }

    long repaired() {
        return attempted - refused;
    }

    long refused() {
        return refused;
    }

    private void write() throws IOException {
        job.refresh();
        List<Edit> edits = new ArrayList<>();
        for (Pair pair : batch) {
            if (!job.contains(pair.address())) {
                job.markRepaired(pair.address());
                edits.add(edit(pair.row(), pair.document()));
            }
        }
        writer.write(edits);
        batch.clear();
        batchBytes = 0;
    }

    private Edit edit(@Nullable Row row, @Nullable Found document) {
        if (row == null) {
            return requireNonNull(document).notLive(null).above(document.version());
        }
        // A document that lacks only its flag keeps its day.
        long time = document != null && document.holds(row) ? document.time(target) : System.currentTimeMillis();
        return Edit.of(new Write(RowKey.of(target.schema(), row), row, time))
                .above(document == null ? began : document.version());
    }

    private void reject(DeadLetter letter) throws IOException {
        refused++;
        deadLetters.add(letter);
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
