package dev.lockstep.scan.table;

import dev.lockstep.model.Column;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.Scan;
import dev.lockstep.scan.ScanSplit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.flink.core.fs.Path;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataFileMetaSerializer;

/** The rows of a table as they were when this was created, one for each key. */
public final class TableScan implements Scan {
    private static final long SPLIT_BYTES = 64L << 20;

    private final StoredTable table;
    private final TableFiles files;

    /** Pins the newest snapshot of the table in this folder. A folder without a table is a usage error. */
    public TableScan(Path folder) {
        table = StoredTable.open(folder);
        files = table.latest();
    }

    public static boolean isTable(Path folder) throws IOException {
        return folder.getFileSystem().exists(new Path(folder, "schema/schema-0"));
    }

    /** The table's own columns and key. */
    public Schema schema() {
        return table.schema();
    }

    @Override
    public List<Column> columns() {
        return schema().columns();
    }

    /** A wanted column that the table does not have yet is NULL, as it will be once it is added. */
    @Override
    public List<ScanSplit> splits(Schema wanted) throws IOException {
        List<ScanSplit> splits = new ArrayList<>();
        for (Map.Entry<Integer, List<DataFileMeta>> bucket : files.buckets().entrySet()) {
            List<DataFileMeta> group = new ArrayList<>();
            for (Iterator<List<DataFileMeta>> sections =
                            table.sections(bucket.getValue()).iterator();
                    sections.hasNext(); ) {
                group.addAll(sections.next());
                long bytes = group.stream().mapToLong(DataFileMeta::fileSize).sum();
                if (bytes >= SPLIT_BYTES || !sections.hasNext()) {
                    splits.add(new TableSplit(
                            table.folder(),
                            table.paimon().schema(),
                            new ReadLease(files.snapshot(), System.currentTimeMillis()),
                            bucket.getKey(),
                            new DataFileMetaSerializer().serializeList(group),
                            wanted,
                            table.folder().getName() + ", part " + (splits.size() + 1),
                            bytes));
                    group.clear();
                }
            }
        }
        return splits;
    }
}
