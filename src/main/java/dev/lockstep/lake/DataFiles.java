package dev.lockstep.lake;

import dev.lockstep.scan.table.FlatParquetWriter;
import dev.lockstep.scan.table.ParquetEncoding;
import dev.lockstep.scan.table.StoredTable;
import java.util.Map;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.KeyValue;
import org.apache.paimon.KeyValueThinSerializer;
import org.apache.paimon.fileindex.FileIndexOptions;
import org.apache.paimon.format.parquet.ParquetSchemaConverter;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.io.DataFilePathFactory;
import org.apache.paimon.io.FileWriterContext;
import org.apache.paimon.io.KeyValueThinDataFileWriterImpl;
import org.apache.paimon.io.RollingFileWriter;
import org.apache.paimon.io.SimpleStatsProducer;
import org.apache.paimon.manifest.FileSource;
import org.apache.paimon.types.RowType;

/** Writes a bucket's sorted records as Paimon data files. */
final class DataFiles {
    /** The level that a full compaction fills: one live row for each key. */
    static final int TOP_LEVEL = 5;

    static final long TARGET_BYTES = 128L << 20;

    private DataFiles() {}

    static RollingFileWriter<KeyValue, DataFileMeta> writer(StoredTable table, int bucket, int level) {
        RowType columns = table.paimon().rowType();
        // With an optional key, the chunks of a file can be copied into a plain one as they are.
        RowType stored = KeyValue.schema(
                RowType.of(),
                new RowType(columns.getFields().stream()
                        .map(field -> field.newType(field.type().nullable()))
                        .toList()));
        FileWriterContext context = new FileWriterContext(
                (out, compression) -> new FlatParquetWriter(
                        out,
                        stored,
                        ParquetSchemaConverter.convertToParquetMessageType(stored),
                        table.schema().keyNames(),
                        level == 0 ? ParquetEncoding.QUICK : ParquetEncoding.COMPACT),
                SimpleStatsProducer.disabledProducer(),
                "");
        DataFilePathFactory paths = table.paths(bucket);
        return new RollingFileWriter<>(
                () -> new KeyValueThinDataFileWriterImpl(
                        table.paimon().fileIO(),
                        context,
                        paths.newPath(),
                        new KeyValueThinSerializer(table.keyType(), columns)::toRow,
                        table.keyType(),
                        columns,
                        table.paimon().schema().id(),
                        level,
                        new CoreOptions(Map.of("async-file-write", "false")),
                        level == 0 ? FileSource.APPEND : FileSource.COMPACT,
                        new FileIndexOptions(),
                        false),
                TARGET_BYTES);
    }
}
