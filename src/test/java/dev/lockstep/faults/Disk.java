package dev.lockstep.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What a work-dir's files tell of the step that its job is in. Files may vanish while they are looked at. */
record Disk(Path work) {
    /** The highest number among the table's snapshots. */
    long lastCommit() {
        return names(table().resolve("snapshot")).stream()
                .filter(name -> name.matches("snapshot-\\d+"))
                .mapToLong(name -> Long.parseLong(StringUtils.substringAfter(name, '-')))
                .max()
                .orElse(0);
    }

    boolean compactedAfter(long commit) throws IOException {
        for (long later = lastCommit(); later > commit; later--) {
            if (Files.readString(table().resolve("snapshot/snapshot-" + later)).contains("\"COMPACT\"")) {
                return true;
            }
        }
        return false;
    }

    /** When a data file was last written. Without compactions, that happens only as a checkpoint's barrier passes. */
    long lastDataFile() {
        return children(table())
                .filter(folder -> folder.getFileName().toString().startsWith("bucket-"))
                .flatMap(Disk::children)
                .mapToLong(Disk::modified)
                .max()
                .orElse(0);
    }

    /** When a checkpoint or savepoint was last completed. */
    long lastCheckpoint() {
        return Stream.concat(children(work.resolve("state/checkpoints")).flatMap(Disk::children), savepoints().stream())
                .mapToLong(folder -> modified(folder.resolve("_metadata")))
                .max()
                .orElse(0);
    }

    List<Path> savepoints() {
        return children(work.resolve("state/savepoints")).toList();
    }

    /** The newest version of the plain snapshot that has been begun, or "". */
    String newestVersion() {
        return names(work.resolve("parquet/.versions/" + Run.TABLE)).stream()
                .filter(name -> name.matches("\\d+-.*"))
                .max(Comparator.naturalOrder())
                .orElse("");
    }

    /** The version that readers see, or "". */
    String publishedVersion() throws IOException {
        Path link = work.resolve("parquet/" + Run.TABLE);
        return Files.isSymbolicLink(link)
                ? Files.readSymbolicLink(link).getFileName().toString()
                : "";
    }

    long fileCount() {
        return count(work);
    }

    private Path table() {
        return work.resolve("tables/" + Run.TABLE);
    }

    private static long count(Path path) {
        return Files.isSymbolicLink(path)
                ? 1
                : 1 + children(path).mapToLong(Disk::count).sum();
    }

    private static long modified(Path file) {
        return file.toFile().lastModified();
    }

    private static Stream<Path> children(Path folder) {
        return names(folder).stream().map(folder::resolve);
    }

    private static List<String> names(Path folder) {
        String[] names = folder.toFile().list();
        return names == null ? List.of() : List.of(names);
    }
}
