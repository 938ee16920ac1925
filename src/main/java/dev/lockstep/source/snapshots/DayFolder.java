package dev.lockstep.source.snapshots;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.lockstep.model.Folders;
import dev.lockstep.model.StopException;
import dev.lockstep.scan.files.DataFile;
import dev.lockstep.scan.files.FileScan;
import java.io.IOException;
import java.net.URI;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;

/** One {@code dt=} folder, which is a whole table once it is finished. */
public record DayFolder(LocalDate day, Path path) {
    static final String SUCCESS = "_SUCCESS";

    /** A file by which the user vouches for a day that was refused. */
    static final String ACCEPT = "_ACCEPT";

    private static final String PREFIX = "dt=";

    /** The last finished day under a {@code changes.snapshots} folder. */
    public static Optional<DayFolder> newest(URI snapshots) throws IOException {
        for (DayFolder folder : list(snapshots).descendingMap().values()) {
            if (folder.isFinished()) {
                return Optional.of(folder);
            }
        }
        return Optional.empty();
    }

    /** Finished or not. */
    static NavigableMap<LocalDate, DayFolder> list(URI snapshots) throws IOException {
        NavigableMap<LocalDate, DayFolder> days = new TreeMap<>();
        for (FileStatus entry : Folders.list(new Path(snapshots))) {
            Path path = entry.getPath();
            if (!entry.isDir() || !path.getName().regionMatches(true, 0, PREFIX, 0, PREFIX.length())) {
                continue;
            }
            Optional<LocalDate> day = parse(path.getName().substring(PREFIX.length()));
            if (day.isEmpty() && holds(path, SUCCESS)) {
                throw new StopException(DataFile.shown(path)
                        + " names no day, so its turn is unknown. Rename it like dt=2024-02-29 or dt=20240229");
            }
            DayFolder twin =
                    day.map(date -> days.put(date, new DayFolder(date, path))).orElse(null);
            if (twin != null) {
                throw new StopException(twin + " and " + path.getName() + " are the same day. Remove one");
            }
        }
        return days;
    }

    /** Changes whenever a file is added, removed or written again. */
    static long fingerprint(FileScan scan) throws IOException {
        Hasher hasher = Hashing.murmur3_128().newHasher();
        for (DataFile file : scan.files()) {
            hasher.putUnencodedChars(file.path().getName()).putLong(file.size()).putLong(file.modified());
        }
        return hasher.putInt(scan.files().size()).hash().asLong();
    }

    public FileScan scan() {
        return new FileScan(path);
    }

    boolean isFinished() throws IOException {
        return holds(path, SUCCESS);
    }

    boolean isAccepted() throws IOException {
        return holds(path, ACCEPT);
    }

    @Override
    public String toString() {
        return DataFile.shown(path);
    }

    private static boolean holds(Path folder, String name) throws IOException {
        return folder.getFileSystem().exists(new Path(folder, name));
    }

    private static Optional<LocalDate> parse(String text) {
        try {
            return Optional.of(LocalDate.parse(
                            text,
                            text.length() == 8 ? DateTimeFormatter.BASIC_ISO_DATE : DateTimeFormatter.ISO_LOCAL_DATE))
                    .filter(day -> day.isAfter(LocalDate.EPOCH));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
