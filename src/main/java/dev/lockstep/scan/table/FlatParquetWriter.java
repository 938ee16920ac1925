package dev.lockstep.scan.table;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.format.FormatWriter;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.shade.org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.paimon.shade.org.apache.parquet.column.ColumnDescriptor;
import org.apache.paimon.shade.org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.paimon.shade.org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.paimon.shade.org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.paimon.shade.org.apache.parquet.schema.MessageType;
import org.apache.paimon.shade.org.apache.parquet.schema.PrimitiveType;
import org.apache.paimon.types.RowType;

/** Writes flat rows as Parquet. It fills the pages itself, and leaves the file's structure to Parquet's library. */
public final class FlatParquetWriter implements FormatWriter {
    private static final int BOUND_BYTES = 64;

    private final MessageType schema;
    private final List<ColumnDescriptor> columns;
    private final ParquetEncoding encoding;
    private final CompressionCodecFactory.BytesInputCompressor compressor;
    private final ParquetFileWriter file;
    private final ParquetValues[] values;
    private final ParquetPage[] pages;
    private ColumnChunkPageWriteStore group;
    private long groupRows;
    private long groupBytes;

    /** The stream stays open when this is closed. */
    public FlatParquetWriter(
            PositionOutputStream out, RowType type, MessageType schema, List<String> key, ParquetEncoding encoding)
            throws IOException {
        this.schema = schema;
        this.columns = schema.getColumns();
        this.encoding = encoding;
        this.values = new ParquetValues[columns.size()];
        this.pages = new ParquetPage[columns.size()];
        for (int column = 0; column < pages.length; column++) {
            PrimitiveType physical = columns.get(column).getPrimitiveType();
            values[column] = ParquetValues.of(type.getTypeAt(column), column, physical);
            pages[column] = new ParquetPage(physical, encoding.hasBounds(physical, key));
        }
        this.file = start(out, schema);
        this.compressor = encoding.compressor();
        this.group = newGroup();
    }

    /** A started file, whose small writes are gathered. */
    public static ParquetFileWriter start(PositionOutputStream out, MessageType schema) throws IOException {
        ParquetFileWriter file = new ParquetFileWriter(
                new BufferedOutputFile(out),
                schema,
                ParquetFileWriter.Mode.CREATE,
                0,
                0,
                BOUND_BYTES,
                BOUND_BYTES,
                true);
        file.start();
        return file;
    }

    @Override
    public void addElement(InternalRow row) throws IOException {
        long openBytes = 0;
        for (int column = 0; column < pages.length; column++) {
            ParquetPage page = pages[column];
            if (row.isNullAt(column)) {
                page.addNull();
            } else {
                values[column].add(row, page);
            }
            if (page.isFull()) {
                groupBytes += page.bytes();
                page.drainTo(group.getPageWriter(columns.get(column)));
            }
            openBytes += page.bytes();
        }
        groupRows++;
        if (groupBytes + openBytes >= encoding.rowGroupBytes()) {
            endGroup();
        }
    }

    @Override
    public boolean reachTargetSize(boolean suggestedCheck, long targetSize) throws IOException {
        return file.getPos() >= targetSize;
    }

    @Override
    public void close() throws IOException {
        try {
            endGroup();
            file.end(Map.of());
        } finally {
            compressor.release();
        }
    }

    private void endGroup() throws IOException {
        if (groupRows == 0) {
            return;
        }
        for (int column = 0; column < pages.length; column++) {
            pages[column].drainTo(group.getPageWriter(columns.get(column)));
        }
        file.startBlock(groupRows);
        group.flushToFileWriter(file);
        file.endBlock();
        group = newGroup();
        groupRows = 0;
        groupBytes = 0;
    }

    private ColumnChunkPageWriteStore newGroup() {
        return new ColumnChunkPageWriteStore(compressor, schema, HeapByteBufferAllocator.getInstance(), BOUND_BYTES);
    }
}
