package dev.lockstep.model;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;

/** Flink's file systems disagree on how to list a folder that is not there. */
public final class Folders {
    private Folders() {}

    /** The entries, in no order; none when the folder is missing. */
    public static List<FileStatus> list(Path folder) throws IOException {
        try {
            FileStatus[] entries = folder.getFileSystem().listStatus(folder);
            if (entries == null && folder.getFileSystem().exists(folder)) {
                throw new IOException("cannot list " + folder);
            }
            return entries == null ? List.of() : List.of(entries);
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }
}
