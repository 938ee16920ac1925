package dev.lockstep.verify.pipeline;

import static java.util.Objects.requireNonNull;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.job.ledger.Definition;
import dev.lockstep.job.ledger.IndexShape;
import dev.lockstep.job.ledger.Ledger;
import dev.lockstep.job.ledger.TableRecord;
import dev.lockstep.model.StopException;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.util.Optional;

/** Whether a stored table can stand for the truth, as the pipeline file describes it now. */
final class Soundness {
    private Soundness() {}

    static TableRecord toRead(Pipeline pipeline, Table table) throws IOException {
        TableRecord stored = new Ledger(pipeline.workDir())
                .table(table.name())
                .orElseThrow(() -> new UsageException("table " + table.name()
                        + " does not exist yet; 'lockstep run' or 'lockstep bootstrap' creates it"));
        if (stored.loading()) {
            throw new StopException("table " + table.name() + " is half loaded: its bootstrap has not finished");
        }
        Optional<String> conflict = stored.definition().conflictWith(Definition.of(table));
        if (conflict.isPresent()) {
            throw new UsageException("table " + table.name() + " was filled under other rules: " + conflict.get());
        }
        return stored;
    }

    /** Documents that are written from the table have to look like the running job's. */
    static TableRecord toWrite(Pipeline pipeline, Table table) throws IOException {
        TableRecord stored = toRead(pipeline, table);
        IndexShape written = stored.index();
        boolean sameDocuments = written != null
                && written.serves(requireNonNull(IndexShape.of(table)))
                && stored.definition().columns().equals(Definition.of(table).columns());
        if (!sameDocuments && new Ledger(pipeline.workDir()).isJobRunning()) {
            throw new UsageException("the running job has other columns, fields or another index for table "
                    + table.name() + " than this pipeline file. Restart it with this file first");
        }
        return stored;
    }
}
