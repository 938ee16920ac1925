package dev.lockstep.deadletter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.model.DeadLetter;
import java.io.File;
import java.io.IOException;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.local.LocalDataOutputStream;
import org.apache.flink.core.fs.local.LocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeadLetterWriterTest {
    private static final DeadLetter LETTER =
            new DeadLetter(DeadLetter.Kind.EVENT, "bad", "line 1", null, new byte[100], 0);

    /** A torn file under its final name would stop every later command that counts the letters. */
    @Test
    void aFileThatAFullDiskToreIsNeverFinished(@TempDir File folder) throws IOException {
        try (DeadLetterWriter writer = new DeadLetterWriter(onFullDisk(folder))) {
            writer.add(LETTER);
            assertThatThrownBy(writer::flush).hasMessage("No space left on device");
            assertThatThrownBy(writer::flush).hasMessageContaining("an earlier write");
        }
        assertThat(folder).isEmptyDirectory();
    }

    private static Path onFullDisk(File folder) {
        FileSystem full = new LocalFileSystem() {
            @Override
            public FSDataOutputStream create(Path file, WriteMode mode) throws IOException {
                return new LocalDataOutputStream(pathToFile(file)) {
                    @Override
                    public void write(byte[] bytes, int offset, int length) throws IOException {
                        super.write(bytes, offset, length / 2);
                        throw new IOException("No space left on device");
                    }
                };
            }
        };
        return new Path(folder.toURI()) {
            private static final long serialVersionUID = 1L;

            @Override
            public FileSystem getFileSystem() {
                return full;
            }
        };
    }
}
