package dev.lockstep.scan.table;

import com.google.common.io.CountingOutputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.paimon.shade.org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.paimon.shade.org.apache.parquet.io.OutputFile;
import org.apache.paimon.shade.org.apache.parquet.io.PositionOutputStream;

/** Parquet writes a footer byte by byte, and Flink's local files have no buffer. Closing only flushes. */
record BufferedOutputFile(OutputStream target) implements OutputFile {
    private static final int BUFFER_BYTES = 64 << 10;

    @Override
    public PositionOutputStream create(long blockSize) {
        CountingOutputStream counted = new CountingOutputStream(new BufferedOutputStream(target, BUFFER_BYTES));
        return new DelegatingPositionOutputStream(counted) {
            @Override
            public long getPos() {
                return counted.getCount();
            }

            @Override
            public void close() throws IOException {
                flush();
            }
        };
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSize) {
        return create(blockSize);
    }

    @Override
    public boolean supportsBlockSize() {
        return false;
    }

    @Override
    public long defaultBlockSize() {
        return 0;
    }
}
