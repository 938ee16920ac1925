package dev.lockstep.scan.files;

import dev.lockstep.model.StopException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Map;
import org.apache.commons.lang3.Strings;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;
import org.apache.paimon.flink.FlinkFileIO;
import org.apache.paimon.fs.FileIO;

/**
 * A file of a table, as it was when it was listed.
 *
 * @param partitions the {@code name=value} folders above it
 */
public record DataFile(Path path, long size, long modified, Map<String, String> partitions) implements Serializable {
    /** A path as messages show it. */
    public static String shown(Path path) {
        return Strings.CS.removeEnd("file".equals(path.toUri().getScheme()) ? path.getPath() : path.toString(), "/");
    }

    String name() {
        return shown(path);
    }

    boolean isWithin(Map<String, String> wanted) {
        return wanted.entrySet().stream()
                .allMatch(partition -> partitions.entrySet().stream()
                        .noneMatch(own -> own.getKey().equalsIgnoreCase(partition.getKey())
                                && !own.getValue().equals(partition.getValue())));
    }

    FSDataInputStream open() throws IOException {
        return path.getFileSystem().open(path);
    }

    /** Object stores give the time in milliseconds in a listing, and in seconds for one file. */
    void requireUnchanged() throws IOException {
        FileStatus now = path.getFileSystem().getFileStatus(path);
        if (now.getLen() != size || Math.abs(now.getModificationTime() - modified) > 1000) {
            throw new IOException(name() + " changed while it was read");
        }
    }

    org.apache.paimon.fs.Path paimonPath() {
        return new org.apache.paimon.fs.Path(path.toUri());
    }

    FileIO paimonFiles() {
        return new FlinkFileIO(paimonPath());
    }

    /**
     * Names the file in a failure. Libraries report damage and outages alike, so the storage is asked again: if it does
     * not answer, its own failure is thrown, which a restart may mend.
     */
    StopException damaged(Exception failure) throws IOException {
        requireUnchanged();
        try (InputStream probe = open()) {
            probe.readNBytes(1);
        }
        String cause = ExceptionUtils.getThrowableList(failure).stream().anyMatch(EOFException.class::isInstance)
                ? "it is cut short"
                : failure.getMessage();
        return new StopException("cannot read " + name() + ": " + cause, failure);
    }
}
