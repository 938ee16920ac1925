package dev.lockstep.verify;

import dev.lockstep.job.Watcher;
import dev.lockstep.lake.RowFile;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Folders;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/** Every difference in one file, a row for each key. The file appears only when it is whole. */
public final class DifferencesFile {
    private static final ColumnType COUNT = ColumnType.of(ColumnType.Kind.BIGINT);

    private final Comparison comparison;
    private final Path target;
    private final RowFile.Format format;
    private final List<Column> columns = new ArrayList<>();
    private final List<Function<Difference, @Nullable Object>> values = new ArrayList<>();

    public DifferencesFile(Comparison comparison, String name) throws IOException {
        this.comparison = comparison;
        this.target = Location.path(name);
        this.format = Arrays.stream(RowFile.Format.values())
                .filter(known -> name.toLowerCase(Locale.ROOT).endsWith(known.suffix()))
                .findFirst()
                .orElseThrow(() -> new UsageException("the file of differences must end in .jsonl or .parquet"));
        FileSystem fileSystem = target.getFileSystem();
        if (fileSystem.exists(target) && fileSystem.getFileStatus(target).isDir()) {
            throw new UsageException(name + " is a folder");
        }
        Pairing pairing = comparison.pairing();
        add("kind", ColumnType.STRING, difference -> difference.kind().label());
        pairing.key().forEach(this::addKey);
        add("leftRows", COUNT, Difference::leftCount);
        add("rightRows", COUNT, Difference::rightCount);
        add("columns", ColumnType.STRING, difference -> String.join(",", pairing.differing(difference)));
        for (ColumnPair pair : pairing.columns()) {
            add("left_" + pair.name(), pair.left().type(), difference -> value(pair.left(), difference.left()));
            add("right_" + pair.name(), pair.right().type(), difference -> value(pair.right(), difference.right()));
        }
    }

    /** Runs the comparison and writes the file. */
    public Findings write(Watcher watcher) throws Exception {
        FileSystem fileSystem = target.getFileSystem();
        Path unfinished = new Path(target.getParent(), ".differences-" + UUID.randomUUID() + ".unfinished");
        Schema schema = new Schema(columns, List.of());
        RowBuilder rows = new RowBuilder(schema);
        try {
            Findings findings;
            try (RowFile file = format.create(unfinished, schema)) {
                findings = Verifier.run(comparison, watcher, difference -> {
                    try {
                        file.write(rows.of(column -> values.get(column).apply(difference)));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
            }
            fileSystem.delete(target, false);
            Folders.rename(unfinished, target);
            return findings;
        } finally {
            fileSystem.delete(unfinished, false);
        }
    }

    private void addKey(ColumnPair pair) {
        boolean oneType = pair.left().type().equals(pair.right().type());
        add("key_" + pair.name(), oneType ? pair.left().type() : ColumnType.STRING, difference -> {
            Field field = difference.left() == null ? pair.right() : pair.left();
            return oneType ? field.value(difference.eitherRow()) : field.text(difference.eitherRow());
        });
    }

    private void add(String name, ColumnType type, Function<Difference, @Nullable Object> value) {
        columns.add(new Column(name, type));
        values.add(value);
    }

    private static @Nullable Object value(Field field, @Nullable Row row) {
        return row == null ? null : field.value(row);
    }
}
