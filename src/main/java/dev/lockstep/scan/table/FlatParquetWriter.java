package dev.lockstep.scan.table;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.format.FormatWriter;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.shade.org.apache.parquet.column.ColumnWriteStore;
import org.apache.paimon.shade.org.apache.parquet.column.ColumnWriter;
import org.apache.paimon.shade.org.apache.parquet.column.ParquetProperties;
import org.apache.paimon.shade.org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.paimon.shade.org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.paimon.shade.org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.paimon.shade.org.apache.parquet.schema.MessageType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** Hands flat rows straight to Parquet's column writers, without the record assembly that nested data needs. */
public final class FlatParquetWriter implements FormatWriter {
    private static final int ROWS_PER_SIZE_CHECK = 16;

    private final MessageType schema;
    private final ParquetEncoding encoding;
    private final ParquetProperties properties;
    private final CompressionCodecFactory.BytesInputCompressor compressor;
    private final ParquetFileWriter file;
    private final ParquetValues[] values;
    private @Nullable RowGroup group;

    /** The stream stays open when this is closed. */
    public FlatParquetWriter(
            PositionOutputStream out, RowType type, MessageType schema, List<String> key, ParquetEncoding encoding)
            throws IOException {
        this.schema = schema;
        this.encoding = encoding;
        this.properties = encoding.properties(schema, key);
        this.values = IntStream.range(0, type.getFieldCount())
                .mapToObj(column -> ParquetValues.of(
                        type.getTypeAt(column), column, schema.getColumns().get(column)))
                .toArray(ParquetValues[]::new);
        this.file = start(out, schema);
        this.compressor = encoding.compressor();
    }

    /** A started file, whose small writes are gathered. */
    public static ParquetFileWriter start(PositionOutputStream out, MessageType schema) throws IOException {
        ParquetFileWriter file = new ParquetFileWriter(
                new BufferedOutputFile(out),
                schema,
                ParquetFileWriter.Mode.CREATE,
                0,
                0,
                null,
                ParquetProperties.builder().withStatisticsTruncateLength(64).build());
        file.start();
        return file;
    }

    @Override
    public void addElement(InternalRow row) throws IOException {
        if (group == null) {
            group = new RowGroup();
        }
        ColumnWriter[] writers = group.writers;
        for (int column = 0; column < writers.length; column++) {
            if (row.isNullAt(column)) {
                writers[column].writeNull(0, 0);
            } else {
                values[column].write(row, writers[column]);
            }
        }
        group.columns.endRecord();
        if (++group.rows % ROWS_PER_SIZE_CHECK == 0 && group.columns.getBufferedSize() >= encoding.rowGroupBytes()) {
            endRowGroup();
        }
    }

    @Override
    public boolean reachTargetSize(boolean suggestedCheck, long targetSize) throws IOException {
        return group == null && file.getPos() >= targetSize;
    }

    @Override
    public void close() throws IOException {
        try {
            endRowGroup();
            file.end(Map.of());
        } finally {
            compressor.release();
        }
    }

    private void endRowGroup() throws IOException {
        if (group == null) {
            return;
        }
        file.startBlock(group.rows);
        group.columns.flush();
        group.pages.flushToFileWriter(file);
        file.endBlock();
        group = null;
    }

    private final class RowGroup {
        private final ColumnChunkPageWriteStore pages = new ColumnChunkPageWriteStore(
                compressor, schema, properties.getAllocator(), properties.getColumnIndexTruncateLength());
        private final ColumnWriteStore columns = properties.newColumnWriteStore(schema, pages);
        private final ColumnWriter[] writers =
                schema.getColumns().stream().map(columns::getColumnWriter).toArray(ColumnWriter[]::new);
        private long rows;
    }
}
