package dev.lockstep.job.ledger;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lockstep.model.Folders;
import dev.lockstep.model.StopException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/**
 * A record that is replaced whole. Each new one is a new numbered file, since that is the one atomic step that every
 * file system has.
 */
record Journal<T>(Path folder, Class<T> type) {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SUFFIX = ".v1.json";
    private static final int DIGITS = 12;
    private static final int KEPT = 3;
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(10);

    Optional<T> latest() throws IOException {
        List<Path> entries = entries();
        if (entries.isEmpty()) {
            return Optional.empty();
        }
        Path newest = entries.get(0);
        if (!newest.getName().endsWith(SUFFIX)) {
            throw new StopException(newest + " was written by a later release of Lockstep; this one reads " + SUFFIX);
        }
        try (InputStream stream = folder.getFileSystem().open(newest)) {
            return Optional.of(JSON.readValue(stream, type));
        } catch (FileNotFoundException e) {
            if (entries().equals(entries)) {
                throw e;
            }
            return latest();
        }
    }

    void append(T entry) throws IOException {
        FileSystem files = folder.getFileSystem();
        removeUnfinished();
        Path unfinished = new Path(folder, "." + UUID.randomUUID());
        try (FSDataOutputStream stream = files.create(unfinished, FileSystem.WriteMode.NO_OVERWRITE)) {
            stream.write(JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(entry));
            stream.sync();
        }
        List<Path> entries = entries();
        long number =
                entries.isEmpty() ? 1 : Long.parseLong(entries.get(0).getName().substring(0, DIGITS)) + 1;
        Path finished = new Path(folder, String.format(Locale.ROOT, "%0" + DIGITS + "d%s", number, SUFFIX));
        Folders.rename(unfinished, finished);
        for (Path old : entries.subList(Math.min(KEPT - 1, entries.size()), entries.size())) {
            files.delete(old, false);
        }
    }

    /** A kill or a full disk leaves these behind. A younger one may belong to a writer that is being replaced. */
    private void removeUnfinished() throws IOException {
        long limit = System.currentTimeMillis() - ABANDONED_AFTER.toMillis();
        for (FileStatus file : Folders.list(folder)) {
            if (file.getPath().getName().matches("\\.[0-9a-f-]{36}") && file.getModificationTime() < limit) {
                folder.getFileSystem().delete(file.getPath(), false);
            }
        }
    }

    private List<Path> entries() throws IOException {
        return Folders.list(folder).stream()
                .map(FileStatus::getPath)
                .filter(file -> file.getName().matches("\\d{" + DIGITS + "}\\..*"))
                .sorted(Comparator.comparing(Path::getName).reversed())
                .toList();
    }
}
