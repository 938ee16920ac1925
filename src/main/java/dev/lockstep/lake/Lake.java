package dev.lockstep.lake;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.scan.table.StoredTable;
import dev.lockstep.scan.table.TableScan;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.flink.core.fs.Path;

/** What commands do to a table while no job writes to it. */
public final class Lake {
    private Lake() {}

    /** Creates the table or evolves its columns. A change that would leave wrong rows is a {@link StopException}. */
    public static void prepare(Pipeline pipeline, Table table) throws IOException {
        TableDefinition.apply(pipeline.workDir().table(table.name()), table);
    }

    /** Throws what {@link #prepare} would, and writes nothing. */
    public static void requireFit(Pipeline pipeline, Table table) {
        StoredTable.find(pipeline.workDir().table(table.name()))
                .ifPresent(stored -> TableDefinition.requireFit(stored, table));
    }

    /** Whether the table has no row; also true when it does not exist. */
    public static boolean isEmpty(Pipeline pipeline, Table table) throws IOException {
        Path folder = pipeline.workDir().table(table.name());
        if (!TableScan.isTable(folder)) {
            return true;
        }
        for (ScanSplit split : new TableScan(folder).splits(new Schema(List.of(), List.of()))) {
            try (RowReader rows = split.open()) {
                if (rows.next() != null) {
                    return false;
                }
            }
        }
        return true;
    }

    /** When the current plain snapshot appeared. */
    public static Optional<Instant> publishedAt(Pipeline pipeline, Table table) throws IOException {
        return SnapshotVersions.at(pipeline.workDir().parquet(table.name()))
                .current()
                .map(SnapshotVersions.Current::since);
    }

    /** Compacts the table and publishes its plain snapshot, unless that is up to date. */
    public static void compactAndPublish(Pipeline pipeline, Table table) throws IOException {
        StoredTable stored = StoredTable.open(pipeline.workDir().table(table.name()));
        PlainSnapshot plain = new PlainSnapshot(stored, pipeline.workDir().parquet(table.name()));
        plain.publish(new Compaction(stored).full());
        Instant now = Instant.now();
        plain.removeOld(now);
        Cleaning.expireSnapshots(stored, table.parquet().compactEvery(), now);
        Cleaning.removeOrphans(stored, now);
    }
}
