package dev.lockstep.lake;

import dev.lockstep.model.Folders;
import dev.lockstep.model.StopException;
import dev.lockstep.scan.table.StoredTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.paimon.fs.FileIO;

/** Where the versions of a plain snapshot are kept, and how one of them becomes current on each kind of storage. */
sealed interface SnapshotVersions {
    Pattern NAME = Pattern.compile("\\d+-[0-9a-f]{16}");

    record Current(String name, Instant since) {}

    static SnapshotVersions at(Path target) {
        return switch (Objects.requireNonNullElse(target.toUri().getScheme(), "file")) {
            case "file" -> new Linked(target);
            case "hdfs", "viewfs", "webhdfs", "swebhdfs" -> new Renamed(target);
            default -> new Named(target);
        };
    }

    /** The place that readers know. */
    Path target();

    /** The folder with one folder for each version. Hive and Impala skip names that start with a dot. */
    default Path folder() {
        return new Path(target().getParent(), ".versions/" + target().getName());
    }

    /** No two versions share a file name, so a reader that a switch overtakes fails instead of mixing them. */
    default Path file(String version, int part) {
        return new Path(folder(), version + "/" + version + "-" + part + ".parquet");
    }

    Optional<Current> current() throws IOException;

    void switchTo(String version) throws IOException;

    /** A local disk: the target is a relative link, replaced in one step. */
    record Linked(Path target) implements SnapshotVersions {
        @Override
        public Optional<Current> current() throws IOException {
            java.nio.file.Path link = local(target);
            if (!Files.isSymbolicLink(link) || !Files.exists(link)) {
                return Optional.empty();
            }
            return Optional.of(new Current(
                    Files.readSymbolicLink(link).getFileName().toString(),
                    Files.getLastModifiedTime(link, LinkOption.NOFOLLOW_LINKS).toInstant()));
        }

        @Override
        public void switchTo(String version) throws IOException {
            java.nio.file.Path link = local(target);
            java.nio.file.Path next = local(folder()).resolve("next");
            Files.deleteIfExists(next);
            Files.createSymbolicLink(
                    next, local(target.getParent()).relativize(local(folder()).resolve(version)));
            if (Files.isDirectory(link, LinkOption.NOFOLLOW_LINKS)) {
                // A copy of the work-dir followed the link.
                new Renamed(target).retire();
            }
            Files.move(next, link, StandardCopyOption.ATOMIC_MOVE);
        }

        private static java.nio.file.Path local(Path path) {
            return java.nio.file.Path.of(path.getPath()).toAbsolutePath();
        }
    }

    /** HDFS: the target is the version's folder. Between the two renames it is missing, but it is never partial. */
    record Renamed(Path target) implements SnapshotVersions {
        @Override
        public Optional<Current> current() throws IOException {
            FileSystem fileSystem = target.getFileSystem();
            if (!fileSystem.exists(target)) {
                return Optional.empty();
            }
            return Arrays.stream(fileSystem.listStatus(target))
                    .sorted(Comparator.comparingLong(FileStatus::getModificationTime)
                            .reversed())
                    .flatMap(file -> NAME.matcher(file.getPath().getName())
                            .results()
                            .map(name -> new Current(name.group(), Instant.ofEpochMilli(file.getModificationTime()))))
                    .findFirst();
        }

        @Override
        public void switchTo(String version) throws IOException {
            if (target.getFileSystem().exists(target)) {
                retire();
            }
            Folders.rename(new Path(folder(), version), target);
        }

        private void retire() throws IOException {
            Current current = current()
                    .orElseThrow(() -> new StopException(target + " holds no snapshot of Lockstep's; move it away"));
            Path retired = new Path(folder(), current.name());
            target.getFileSystem().delete(retired, true);
            Folders.rename(target, retired);
        }
    }

    /** An object store: the versions lie in the target, and a file, which is replaced in one step, names the current one. */
    record Named(Path target) implements SnapshotVersions {
        @Override
        public Path folder() {
            return target;
        }

        @Override
        public Optional<Current> current() throws IOException {
            FileIO fileIo = StoredTable.fileIo(target);
            if (!fileIo.exists(latest())) {
                return Optional.empty();
            }
            return Optional.of(new Current(
                    fileIo.readFileUtf8(latest()).strip(),
                    Instant.ofEpochMilli(fileIo.getFileStatus(latest()).getModificationTime())));
        }

        @Override
        public void switchTo(String version) throws IOException {
            StoredTable.fileIo(target).overwriteFileUtf8(latest(), version + "\n");
        }

        private org.apache.paimon.fs.Path latest() {
            return StoredTable.paimonPath(new Path(target, "LATEST"));
        }
    }
}
