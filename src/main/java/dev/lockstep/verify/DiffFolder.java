package dev.lockstep.verify;

import dev.lockstep.lake.RowFile;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Folders;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/** Where a {@link Diff}'s two tables go. They replace an earlier diff's, and nothing else. */
public record DiffFolder(Path root, RowFile.Format format, String flagColumn, String versionColumn, String version) {
    static final String ADD = "add";
    static final String DELETE = "delete";
    static final String FILE_PREFIX = "lockstep-diff-";

    private static final List<String> TABLES = List.of(ADD, DELETE);
    private static final Pattern OWN_FILE = Pattern.compile(FILE_PREFIX + "\\d+\\.(parquet|jsonl)");

    Draft draft() throws IOException {
        requireOnlyOwnFiles();
        return new Draft(this, new Path(root, ".diff-" + UUID.randomUUID() + ".unfinished"));
    }

    private void requireOnlyOwnFiles() throws IOException {
        if (Folders.isFile(root)) {
            throw new UsageException(root.getPath() + " is a file; --to needs a folder");
        }
        for (String table : TABLES) {
            Folders.foreignEntry(new Path(root, table), OWN_FILE).ifPresent(file -> {
                throw new UsageException("no diff wrote " + file.getPath() + "; choose another folder for --to");
            });
        }
    }

    /** The tables while they are written. Closing it removes what was not published. */
    record Draft(DiffFolder folder, Path path) implements Closeable {
        DiffWriter writer(Schema rows) {
            List<Column> columns = new ArrayList<>(rows.columns());
            columns.add(new Column(folder.flagColumn(), ColumnType.of(ColumnType.Kind.INT)));
            columns.add(new Column(folder.versionColumn(), ColumnType.STRING));
            Schema written = new Schema(columns, rows.key());
            for (int column = rows.size(); column < written.size(); column++) {
                if (written.indexOf(written.name(column)) != column) {
                    throw new UsageException("there already is a column " + written.name(column)
                            + "; --ignore it, or choose another name with --flag-column or --version-column");
                }
            }
            return new DiffWriter(path, folder.format(), written, folder.version());
        }

        void publish() throws IOException {
            folder.requireOnlyOwnFiles();
            FileSystem fileSystem = path.getFileSystem();
            // Both go first, so that one run's add table never stands beside another's delete table.
            for (String table : TABLES) {
                fileSystem.delete(new Path(folder.root(), table), true);
            }
            for (String table : TABLES) {
                Folders.rename(new Path(path, table), new Path(folder.root(), table));
            }
        }

        @Override
        public void close() throws IOException {
            path.getFileSystem().delete(path, true);
        }
    }
}
