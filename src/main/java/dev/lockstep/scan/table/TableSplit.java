package dev.lockstep.scan.table;

import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import java.io.IOException;
import java.util.List;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.IOUtils;
import org.apache.paimon.KeyValue;
import org.apache.paimon.io.DataFileMetaSerializer;
import org.apache.paimon.reader.RecordReaderIterator;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** A key range of one bucket. */
record TableSplit(
        Path folder,
        TableSchema definition,
        ReadLease lease,
        int bucket,
        byte[] files,
        Schema wanted,
        String name,
        long weight)
        implements ScanSplit {
    private static final int ROWS_PER_LEASE_CHECK = 1024;

    @Override
    public RowReader open() throws IOException {
        StoredTable table = new StoredTable(folder, definition);
        List<DataField> fields = definition.fields().stream()
                .filter(field -> wanted.indexOf(field.name()) >= 0)
                .toList();
        PaimonRows rows =
                new PaimonRows(fields.stream().map(PaimonTypes::column).toList(), wanted.asStored());
        RecordReaderIterator<KeyValue> records =
                table.merge(bucket, new DataFileMetaSerializer().deserializeList(files), new RowType(fields));
        return new RowReader() {
            private long read;

            @Override
            public @Nullable Row next() {
                while (records.hasNext()) {
                    if (read++ % ROWS_PER_LEASE_CHECK == 0) {
                        lease.renewIfDue(table);
                    }
                    KeyValue record = records.next();
                    if (record.isAdd()) {
                        return rows.convert(record.value());
                    }
                }
                return null;
            }

            @Override
            public void close() {
                IOUtils.closeQuietly(records);
            }
        };
    }
}
