package dev.lockstep.model;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;

/** Flink's file systems, with one answer where they differ among themselves or fail by returning false. */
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

    /** An entry that is not a file with such a name, if there is one. */
    public static Optional<Path> foreignEntry(Path folder, Pattern ownFile) throws IOException {
        return list(folder).stream()
                .filter(entry -> entry.isDir()
                        || !ownFile.matcher(entry.getPath().getName()).matches())
                .map(FileStatus::getPath)
                .findFirst();
    }

    public static boolean isFile(Path path) throws IOException {
        return path.getFileSystem().exists(path)
                && !path.getFileSystem().getFileStatus(path).isDir();
    }

    public static void rename(Path from, Path to) throws IOException {
        if (!from.getFileSystem().rename(from, to)) {
            throw new IOException("cannot rename " + from + " to " + to);
        }
    }
}
