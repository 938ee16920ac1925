package dev.lockstep.verify.pipeline;

import static java.util.Objects.requireNonNull;

import dev.lockstep.config.Changes;
import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.Scan;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.scan.kudu.KuduScan;
import dev.lockstep.source.snapshots.DayFolder;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A table's source, where it can be read as a table. A stream of events cannot. */
record Source(String name, Scan scan, Schema schema) {
    static Optional<Source> of(Pipeline pipeline, Table table) throws IOException {
        if (table.changes() instanceof Changes.Kudu kudu) {
            KuduScan scan = new KuduScan(requireNonNull(pipeline.kudu()), kudu.table());
            return Optional.of(new Source("Kudu table " + kudu.table(), scan, table.schema()));
        }
        if (table.changes() instanceof Changes.Snapshots days) {
            return DayFolder.newest(days.folder())
                    .map(day -> new Source("snapshot " + day.path().getName(), day.scan(), table.schema()));
        }
        return Optional.empty();
    }

    /** Whether a row can change between two reads. */
    boolean isLive() {
        return scan instanceof KuduScan;
    }

    /** The key's row now, whether or not it passes the filter. */
    @Nullable
    Row find(RowKey key) throws IOException {
        if (scan instanceof KuduScan kudu) {
            return kudu.find(schema, key);
        }
        for (ScanSplit split : scan.splits(schema)) {
            try (RowReader rows = split.open()) {
                for (Row row = nextReadable(rows); row != null; row = nextReadable(rows)) {
                    if (schema.hasKey(row) && RowKey.of(schema, row).equals(key)) {
                        return row;
                    }
                }
            }
        }
        return null;
    }

    private static @Nullable Row nextReadable(RowReader rows) throws IOException {
        while (true) {
            try {
                return rows.next();
            } catch (BadRowException e) {
                LoggerFactory.getLogger(Source.class).debug("Passing over a row that the job made a dead letter of", e);
            }
        }
    }
}
