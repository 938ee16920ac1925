package dev.lockstep.deadletter;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.UUID;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Appends to a table's dead letters. A file takes its final name in {@link #flush}, which has to run before each
 * checkpoint. After a crash the same letter may be written again; {@link DeadLetters} shows it once.
 */
public final class DeadLetterWriter implements Closeable {
    private static final String UNFINISHED = ".unfinished";

    private final Path folder;
    private @Nullable OpenFile open;
    /** A write has failed, so the open file may end in the middle of a letter. */
    private boolean torn;

    private record OpenFile(String name, FSDataOutputStream stream, JsonGenerator json) {}

    public DeadLetterWriter(Path folder) {
        this.folder = folder;
    }

    /** Removes the files that killed writers began before this time. Their input is read again. */
    public static void removeUnfinished(Path folder, Instant before) throws IOException {
        for (FileStatus file : Folders.list(folder)) {
            if (file.getPath().getName().endsWith(UNFINISHED) && file.getModificationTime() < before.toEpochMilli()) {
                folder.getFileSystem().delete(file.getPath(), false);
            }
        }
    }

    public synchronized void add(DeadLetter letter) throws IOException {
        beginWrite();
        if (open == null) {
            String name = System.currentTimeMillis() + "-" + UUID.randomUUID();
            FSDataOutputStream stream =
                    folder.getFileSystem().create(unfinished(name), FileSystem.WriteMode.NO_OVERWRITE);
            open = new OpenFile(name, stream, DeadLetters.JSON.createGenerator(stream));
        }
        open.json().writeObject(letter);
        open.json().writeRaw('\n');
        torn = false;
    }

    public synchronized void flush() throws IOException {
        if (open == null) {
            return;
        }
        beginWrite();
        open.json().flush();
        open.stream().sync();
        open.json().close();
        Path finished = new Path(folder, open.name() + DeadLetters.SUFFIX);
        Folders.rename(unfinished(open.name()), finished);
        open = null;
        torn = false;
    }

    /** Drops the letters since the last flush. A job reads their input again, and may by then be able to apply it. */
    public synchronized void discard() throws IOException {
        if (open != null) {
            IOUtils.closeQuietly(open.stream());
            folder.getFileSystem().delete(unfinished(open.name()), false);
            open = null;
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (torn) {
            discard();
        } else {
            flush();
        }
    }

    private void beginWrite() throws IOException {
        if (torn) {
            throw new IOException("an earlier write to " + folder + " failed");
        }
        torn = true;
    }

    private Path unfinished(String name) {
        return new Path(folder, "." + name + UNFINISHED);
    }
}
