package dev.lockstep.deadletter;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.lockstep.model.DeadLetter;
import java.io.Closeable;
import java.io.IOException;
import java.util.UUID;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a table's dead letters. A file takes its final name in {@link #flush}, which has to run before each
 * checkpoint. After a crash the same letter may be written again; {@link DeadLetters} shows it once.
 */
public final class DeadLetterWriter implements Closeable {
    private final Path folder;
    private @Nullable OpenFile open;

    private record OpenFile(String name, FSDataOutputStream stream, JsonGenerator json) {}

    public DeadLetterWriter(Path folder) {
        this.folder = folder;
    }

    public synchronized void add(DeadLetter letter) throws IOException {
        if (open == null) {
            String name = System.currentTimeMillis() + "-" + UUID.randomUUID();
            FSDataOutputStream stream =
                    folder.getFileSystem().create(unfinished(name), FileSystem.WriteMode.NO_OVERWRITE);
            open = new OpenFile(name, stream, DeadLetters.JSON.createGenerator(stream));
        }
        open.json().writeObject(letter);
        open.json().writeRaw('\n');
    }

    public synchronized void flush() throws IOException {
        if (open == null) {
            return;
        }
        open.json().flush();
        open.stream().sync();
        open.json().close();
        Path finished = new Path(folder, open.name() + DeadLetters.SUFFIX);
        if (!folder.getFileSystem().rename(unfinished(open.name()), finished)) {
            throw new IOException("cannot create " + finished);
        }
        open = null;
    }

    @Override
    public void close() throws IOException {
        flush();
    }

    private Path unfinished(String name) {
        return new Path(folder, "." + name + ".unfinished");
    }
}
