package dev.lockstep.scan.kudu;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.lockstep.config.KuduSettings;
import dev.lockstep.model.Column;
import dev.lockstep.model.Nearest;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import dev.lockstep.scan.Scan;
import dev.lockstep.scan.ScanSplit;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.kudu.ColumnSchema;
import org.apache.kudu.client.AsyncKuduScanner.ReadMode;
import org.apache.kudu.client.Client.ScanTokenPB;
import org.apache.kudu.client.KuduClient;
import org.apache.kudu.client.KuduException;
import org.apache.kudu.client.KuduScanToken;
import org.apache.kudu.client.KuduScanToken.KuduScanTokenBuilder;
import org.apache.kudu.client.KuduScanner;
import org.apache.kudu.client.KuduTable;
import org.apache.kudu.util.HybridTimeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A Kudu table. All splits of one call read the same snapshot.
 *
 * @param pinned null takes a new snapshot for each call
 */
public record KuduScan(
        KuduSettings settings, String table, @Nullable KuduSnapshot pinned) implements Scan, Serializable {
    /** Of the wanted columns as Kudu stores them, compressed. A split is read again after a failure. */
    private static final long SPLIT_BYTES = 64L << 20;

    private static final long CLOCK_SKEW_MILLIS = 60_000;

    public KuduScan(KuduSettings settings, String table) {
        this(settings, table, null);
    }

    /** The table as it was at the snapshot. */
    public KuduScan at(KuduSnapshot snapshot) {
        return new KuduScan(settings, table, snapshot);
    }

    /** The table's own columns and primary key. */
    public Schema schema() throws IOException {
        try (Connection connection = Connection.shared(settings)) {
            return new KuduColumns(open(connection.client())).schema();
        }
    }

    @Override
    public List<Column> columns() throws IOException {
        return schema().columns();
    }

    /** A column that the table lacks is a {@link UsageException}. */
    public void requireColumns(Schema wanted) throws IOException {
        try (Connection connection = Connection.shared(settings)) {
            new KuduColumns(open(connection.client())).projection(wanted);
        }
    }

    /** The table now, by Kudu's clock. */
    public KuduSnapshot snapshot() throws IOException {
        try (Connection connection = Connection.fresh(settings)) {
            long now = now(connection.client());
            // Listed after the clock is read, the tablets include every one that had rows by then.
            KuduTable opened = open(connection.client());
            Set<String> tablets = new HashSet<>();
            connection.client().newScanTokenBuilder(opened).build().forEach(token -> tablets.add(tablet(token)));
            Map<String, Integer> columnIds = new HashMap<>();
            for (ColumnSchema column : opened.getSchema().getColumns()) {
                columnIds.put(
                        column.getName().toLowerCase(Locale.ROOT),
                        opened.getSchema().getColumnId(column.getName()));
            }
            return new KuduSnapshot(now, tablets, columnIds);
        }
    }

    @Override
    public List<ScanSplit> splits(Schema wanted) throws IOException {
        return List.copyOf(rows(wanted));
    }

    public List<KuduSplit> rows(Schema wanted) throws IOException {
        return plan(wanted, tokens -> tokens.setSplitSizeBytes(SPLIT_BYTES).cacheBlocks(false));
    }

    /** One split a tablet, with the rows that were written or deleted since the earlier timestamp. */
    public List<KuduSplit> changesSince(long start, Schema wanted) throws IOException {
        KuduSnapshot end = pinned == null ? snapshot() : pinned;
        return at(end).plan(wanted, tokens -> tokens.diffScan(start, end.timestamp()));
    }

    /** The row that has this key now. It takes a scan when the key is not Kudu's primary key. */
    public @Nullable Row find(Schema wanted, RowKey key) throws IOException {
        List<KuduSplit> splits = new ArrayList<>();
        try (Connection connection = Connection.shared(settings)) {
            KuduTable opened = open(connection.client());
            KuduScanTokenBuilder tokens = tokens(connection.client(), opened, wanted);
            new KuduColumns(opened).predicates(wanted, key).forEach(tokens::addPredicate);
            for (KuduScanToken token : tokens.build()) {
                splits.add(split(token, wanted, System.currentTimeMillis()));
            }
        }
        for (KuduSplit split : splits) {
            try (KuduReader reader = split.open()) {
                for (Row row = reader.next(); row != null; row = reader.next()) {
                    if (wanted.hasKey(row) && RowKey.of(wanted, row).equals(key)) {
                        return row;
                    }
                }
            }
        }
        return null;
    }

    private List<KuduSplit> plan(Schema wanted, UnaryOperator<KuduScanTokenBuilder> options) throws IOException {
        KuduSnapshot snapshot = pinned == null ? snapshot() : pinned;
        try (Connection connection = Connection.fresh(settings)) {
            KuduScanTokenBuilder tokens = tokens(connection.client(), open(connection.client()), wanted)
                    .snapshotTimestampRaw(snapshot.timestamp());
            List<KuduSplit> splits = new ArrayList<>();
            Set<String> missing = new HashSet<>(snapshot.tablets());
            for (KuduScanToken token : options.apply(tokens).build()) {
                if (snapshot.tablets().contains(tablet(token))) {
                    missing.remove(tablet(token));
                    splits.add(split(token, wanted, snapshot.stamp().time()));
                }
            }
            if (!missing.isEmpty()) {
                throw SnapshotLostException.dropped(table);
            }
            return splits;
        }
    }

    /** Without the table's metadata a token holds no credential, and its reader looks up the partitions afresh. */
    private static KuduScanTokenBuilder tokens(KuduClient client, KuduTable table, Schema wanted) {
        return client.newScanTokenBuilder(table)
                .setProjectedColumnNames(new KuduColumns(table).projection(wanted))
                .includeTableMetadata(false)
                .includeTabletMetadata(false)
                .setFaultTolerant(true);
    }

    /** Kudu may cut a tablet at other keys when it is asked again, so the name depends on them. */
    private KuduSplit split(KuduScanToken token, Schema wanted, long time) throws IOException {
        byte[] serialized = token.serialize();
        ScanTokenPB bounds = ScanTokenPB.parseFrom(serialized);
        String range = Hashing.murmur3_128()
                .newHasher()
                .putInt(bounds.getLowerBoundPrimaryKey().size())
                .putBytes(bounds.getLowerBoundPrimaryKey().toByteArray())
                .putBytes(bounds.getUpperBoundPrimaryKey().toByteArray())
                .hash()
                .toString();
        return new KuduSplit(settings, table, table + "/" + tablet(token) + "/" + range, serialized, wanted, time);
    }

    /** Any answer of a tablet server carries its clock. */
    private long now(KuduClient client) throws IOException {
        KuduScanner scanner = client.newScannerBuilder(open(client))
                .readMode(ReadMode.READ_AT_SNAPSHOT)
                .setProjectedColumnIndexes(List.of())
                .limit(1)
                .build();
        if (scanner.hasMoreRows()) {
            scanner.nextRows();
        }
        scanner.close();
        // A table without partitions has no tablet server to ask. Too early a time loses nothing.
        return client.hasLastPropagatedTimestamp()
                ? client.getLastPropagatedTimestamp()
                : HybridTimeUtil.clockTimestampToHTTimestamp(
                        System.currentTimeMillis() - CLOCK_SKEW_MILLIS, TimeUnit.MILLISECONDS);
    }

    private KuduTable open(KuduClient client) throws IOException {
        try {
            return client.openTable(table);
        } catch (KuduException e) {
            if (e.getStatus().isNotFound()) {
                throw new UsageException("Kudu has no table '" + table + "'"
                        + Nearest.hint(table, client.getTablesList().getTablesList()));
            }
            throw new IOException(
                    "cannot open Kudu table " + table + " at " + String.join(",", settings.masters()) + ": "
                            + e.getMessage(),
                    e);
        }
    }

    private static String tablet(KuduScanToken token) {
        return new String(token.getTablet().getTabletId(), UTF_8);
    }
}
