package dev.lockstep.lake;

import dev.lockstep.model.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/**
 * Describes data files to the committer when they are written after a checkpoint's barrier has left. The stream then cannot
 * carry the description, so it carries the name of a small file that will.
 */
final class Receipts {
    private static final long POLL_MILLIS = 25;

    private final Path folder;

    Receipts(Path table) {
        folder = new Path(table, "receipts");
    }

    static String newName() {
        return UUID.randomUUID().toString();
    }

    void write(String name, byte[] files) throws IOException {
        Path unfinished = new Path(folder, name + ".unfinished");
        try (OutputStream out = folder.getFileSystem().create(unfinished, FileSystem.WriteMode.NO_OVERWRITE)) {
            out.write(files);
        }
        Folders.rename(unfinished, new Path(folder, name));
    }

    /** Waits for a receipt and removes it. A writer that fails takes the job down, which interrupts the wait. */
    byte[] take(String name) throws IOException, InterruptedException {
        // By listing, because NFS remembers that a file was missing.
        while (Folders.list(folder).stream()
                .noneMatch(file -> file.getPath().getName().equals(name))) {
            Thread.sleep(POLL_MILLIS);
        }
        Path receipt = new Path(folder, name);
        byte[] files;
        try (InputStream in = folder.getFileSystem().open(receipt)) {
            files = in.readAllBytes();
        }
        folder.getFileSystem().delete(receipt, false);
        return files;
    }

    /** Removes what a failed attempt left. */
    void clear() throws IOException {
        folder.getFileSystem().delete(folder, true);
    }
}
