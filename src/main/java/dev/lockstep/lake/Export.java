package dev.lockstep.lake;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.model.Folders;
import dev.lockstep.model.Row;
import dev.lockstep.model.UsageException;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.scan.table.TableScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/** Writes a table's current rows into a folder. It replaces an earlier export there, and nothing else. */
public final class Export {
    private static final Pattern OWN_FILE = Pattern.compile("lockstep-export-\\d+\\.(parquet|jsonl)");

    private final Table table;
    private final Path target;
    private final List<ScanSplit> splits;
    private final AtomicLong rowsDone = new AtomicLong();
    private final AtomicLong weightDone = new AtomicLong();

    /** Hears of each finished part, on any thread. */
    public interface Listener {
        void update(long rows, double fraction);
    }

    /** Pins the rows and checks the target, so that a mistake shows before anything is written. */
    public Export(Pipeline pipeline, Table table, Path to) throws IOException {
        this.table = table;
        this.target = new Path(to, table.name());
        Lake.requireFit(pipeline, table);
        this.splits = new TableScan(pipeline.workDir().table(table.name())).splits(table.schema());
        requireOnlyOwnFiles();
    }

    public Path target() {
        return target;
    }

    /** Gives the number of rows. The folder appears only when it is whole. */
    public long write(RowFile.Format format, Listener listener) throws IOException {
        FileSystem fileSystem = target.getFileSystem();
        Path unfinished = new Path(target.getParent(), "." + table.name() + "-" + UUID.randomUUID() + ".unfinished");
        List<Callable<Long>> parts = new ArrayList<>();
        for (ScanSplit split : splits) {
            Path file = file(unfinished, parts.size(), format);
            parts.add(() -> copy(split, format, file, listener));
        }
        try {
            long rows = Workers.all(parts).stream().mapToLong(Long::longValue).sum();
            if (parts.isEmpty()) {
                format.create(file(unfinished, 0, format), table.schema()).close();
            }
            requireOnlyOwnFiles();
            fileSystem.delete(target, true);
            Folders.rename(unfinished, target);
            return rows;
        } finally {
            fileSystem.delete(unfinished, true);
        }
    }

    private long copy(ScanSplit split, RowFile.Format format, Path path, Listener listener) throws IOException {
        long count = 0;
        try (RowReader rows = split.open();
                RowFile file = format.create(path, table.schema())) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                file.write(row);
                count++;
            }
        }
        long weight = splits.stream().mapToLong(ScanSplit::weight).sum();
        listener.update(rowsDone.addAndGet(count), (double) weightDone.addAndGet(split.weight()) / weight);
        return count;
    }

    private void requireOnlyOwnFiles() throws IOException {
        if (Folders.isFile(target.getParent())) {
            throw new UsageException(target.getParent() + " is a file; --to needs a folder");
        }
        Folders.foreignEntry(target, OWN_FILE).ifPresent(file -> {
            throw new UsageException(
                    target + " holds " + file.getName() + ", which no export wrote; choose another folder for --to");
        });
    }

    private static Path file(Path folder, int part, RowFile.Format format) {
        return new Path(folder, String.format(Locale.ROOT, "lockstep-export-%05d%s", part, format.suffix()));
    }
}
