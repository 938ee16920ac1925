package dev.lockstep.scan.table;

import com.google.common.collect.Sets;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.RowLookup;
import dev.lockstep.model.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.IOUtils;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.disk.IOManager;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.table.query.LocalTableQuery;
import org.jspecify.annotations.Nullable;

/**
 * Finds a key's newest committed row. Each data file that a lookup touches is indexed once on the local disk, so the
 * first lookups are slow and the following ones fast. Not thread-safe.
 */
public final class TableLookup implements RowLookup {
    private static final long serialVersionUID = 1L;
    private static final Map<String, String> CACHE =
            Map.of("lookup.cache-max-memory-size", "8 mb", "lookup.cache-max-disk-size", "8 gb");

    private final Path folder;
    private final Schema schema;
    private transient @Nullable View view;

    public TableLookup(Path folder, Schema schema) {
        this.folder = folder;
        this.schema = schema.asStored();
    }

    @Override
    public @Nullable Row find(RowKey key) throws IOException {
        if (view == null) {
            view = StoredTable.find(folder)
                    .map(table -> new View(table, schema))
                    .orElse(null);
        }
        return view == null ? null : view.find(key);
    }

    @Override
    public void close() throws IOException {
        if (view != null) {
            view.query.close();
            IOUtils.closeQuietly(view.disk);
            view = null;
        }
    }

    private static final class View {
        private final IOManager disk = IOManager.create(System.getProperty("java.io.tmpdir"));
        private final StoredTable table;
        private final LocalTableQuery query;
        private final RowBuilder keyRows;
        private final TableKeys keys;
        private final PaimonRows rows;
        private TableFiles known = new TableFiles(0, Map.of());

        View(StoredTable table, Schema wanted) {
            this.table = table;
            query = new LocalTableQuery(table.paimon().copy(CACHE)).withIOManager(disk);
            keyRows = new RowBuilder(table.schema());
            keys = new TableKeys(table);
            rows = new PaimonRows(table.schema().columns(), wanted);
        }

        @Nullable
        Row find(RowKey key) throws IOException {
            refresh();
            BinaryRow keyRow = keyRows.ofKey(key).binary();
            InternalRow found = query.lookup(BinaryRow.EMPTY_ROW, keys.bucket(keyRow), keys.key(keyRow));
            return found == null ? null : rows.convert(found);
        }

        private void refresh() {
            Long newest = table.store().snapshotManager().latestSnapshotId();
            if (newest == null || newest == known.snapshot()) {
                return;
            }
            TableFiles latest = table.latest();
            for (int bucket = 0; bucket < table.buckets(); bucket++) {
                Set<DataFileMeta> before = Set.copyOf(known.buckets().getOrDefault(bucket, List.of()));
                Set<DataFileMeta> after = Set.copyOf(latest.buckets().getOrDefault(bucket, List.of()));
                query.refreshFiles(
                        BinaryRow.EMPTY_ROW,
                        bucket,
                        List.copyOf(Sets.difference(before, after)),
                        List.copyOf(Sets.difference(after, before)));
            }
            known = latest;
        }
    }
}
