package dev.lockstep.scan.table;

import com.github.luben.zstd.ZstdCompressCtx;
import java.io.IOException;
import java.util.List;
import org.apache.flink.core.memory.ByteArrayOutputStreamWithPos;
import org.apache.paimon.shade.org.apache.parquet.bytes.BytesInput;
import org.apache.paimon.shade.org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.paimon.shade.org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.paimon.shade.org.apache.parquet.hadoop.CodecFactory;
import org.apache.paimon.shade.org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.paimon.shade.org.apache.parquet.schema.PrimitiveType;

/** How a Parquet file is encoded. A reader holds one compressed row group of each open file; the sizes here are before compression. */
public enum ParquetEncoding {
    /** For files that are soon merged, many at a time: no statistics or compression. */
    QUICK(1 << 20),
    /** For files that stay: zstd. */
    COMPACT(96 << 20);

    private final int rowGroupBytes;

    ParquetEncoding(int rowGroupBytes) {
        this.rowGroupBytes = rowGroupBytes;
    }

    int rowGroupBytes() {
        return rowGroupBytes;
    }

    /** Rows are in key order, so the bounds of other text would rarely let a reader skip anything. */
    boolean hasBounds(PrimitiveType column, List<String> key) {
        return this == COMPACT
                && switch (column.getPrimitiveTypeName()) {
                    case INT32, INT64 -> true;
                    case BINARY -> key.contains(column.getName());
                    default -> false;
                };
    }

    CompressionCodecFactory.BytesInputCompressor compressor() {
        return this == COMPACT
                ? new Zstd()
                : new CodecFactory(new PlainParquetConfiguration(), 0).getCompressor(CompressionCodecName.UNCOMPRESSED);
    }

    /** Keeps its context and buffers from page to page, which Parquet's codec does not. */
    private static final class Zstd implements CompressionCodecFactory.BytesInputCompressor {
        private final ZstdCompressCtx context = new ZstdCompressCtx().setLevel(1);
        private final ByteArrayOutputStreamWithPos page = new ByteArrayOutputStreamWithPos();
        private byte[] compressed = new byte[0];

        @Override
        public BytesInput compress(BytesInput bytes) throws IOException {
            page.reset();
            bytes.writeAllTo(page);
            int bound = Math.toIntExact(com.github.luben.zstd.Zstd.compressBound(page.getPosition()));
            if (compressed.length < bound) {
                compressed = new byte[bound];
            }
            int size = context.compressByteArray(compressed, 0, bound, page.getBuf(), 0, page.getPosition());
            return BytesInput.from(compressed, 0, size);
        }

        @Override
        public CompressionCodecName getCodecName() {
            return CompressionCodecName.ZSTD;
        }

        @Override
        public void release() {
            context.close();
        }
    }
}
