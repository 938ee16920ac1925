package dev.lockstep.scan.files;

import com.google.common.io.CountingInputStream;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.util.IOUtils;

/** A text file's content, from an offset on unless it is compressed. */
final class TextStream implements Closeable {
    private final CountingInputStream counted;
    private final InputStream content;

    TextStream(DataFile file, boolean gzip, long offset) throws IOException {
        FSDataInputStream stored = file.open();
        this.counted = new CountingInputStream(stored);
        try {
            stored.seek(offset);
            // The JDK's reader would take a damaged or late second member for the end of the file.
            this.content = gzip
                    ? GzipCompressorInputStream.builder()
                            .setInputStream(new BufferedInputStream(counted, 1 << 16))
                            .setDecompressConcatenated(true)
                            .get()
                    : counted;
        } catch (IOException e) {
            IOUtils.closeQuietly(stored);
            throw e;
        }
    }

    InputStream content() {
        return content;
    }

    double fractionOf(FileSplit split) {
        return (double) counted.getCount() / split.weight();
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
