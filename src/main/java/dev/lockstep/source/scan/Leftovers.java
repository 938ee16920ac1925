package dev.lockstep.source.scan;

import dev.lockstep.config.ElasticsearchSettings;
import dev.lockstep.config.Table;
import dev.lockstep.config.WorkDir;
import dev.lockstep.model.Change;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Stamp;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.scan.index.IndexScan;
import dev.lockstep.scan.table.TableScan;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Deletes the rows that only a lost run knew of. It wrote them to the sinks, the source has dropped them since, and its
 * round cannot be replayed, so neither state nor a full scan has their keys. Every key of the sinks gets a delete just
 * below that scan's position: that is stale for each row the scan saw, and removes the others.
 */
public record Leftovers(WorkDir workDir, @Nullable ElasticsearchSettings elasticsearch, Table table)
        implements Serializable {
    public List<Piece<Change>> pieces(SerializableSupplier<Stamp> belowScan) throws IOException {
        Schema schema = table.schema();
        Schema keys = schema.keyOnly();
        List<ScanSplit> splits = new ArrayList<>(new TableScan(workDir.table(table.name())).splits(keys));
        if (elasticsearch != null && table.index() != null) {
            splits.addAll(new IndexScan(elasticsearch, table.index(), schema).splits(keys));
        }
        // The sinks change, so after a restore no name may pass for a piece that was finished.
        return splits.stream()
                .<Piece<Change>>map(split -> new Keys(split.name() + " " + UUID.randomUUID(), split, keys, belowScan))
                .toList();
    }

    private record Keys(String name, ScanSplit split, Schema keys, SerializableSupplier<Stamp> belowScan)
            implements Piece<Change> {
        @Override
        public Feed<Change> open() throws IOException {
            RowReader reader = split.open();
            Stamp stamp = belowScan.get();
            return new Feed<>() {
                @Override
                public @Nullable Change next() throws IOException {
                    RowKey key = nextKey(reader);
                    return key == null ? null : new Change.Delete(key, null, stamp);
                }

                @Override
                public void close() throws IOException {
                    reader.close();
                }
            };
        }

        /** A document without a readable key is not one that Lockstep wrote. */
        private @Nullable RowKey nextKey(RowReader reader) throws IOException {
            while (true) {
                try {
                    Row row = reader.next();
                    if (row == null) {
                        return null;
                    }
                    if (!row.binary().anyNull()) {
                        return RowKey.of(keys, row);
                    }
                } catch (BadRowException e) {
                    LoggerFactory.getLogger(Leftovers.class).debug("A document of {} has no key", split.name());
                }
            }
        }
    }
}
