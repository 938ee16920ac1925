package dev.lockstep.scan.files;

import dev.lockstep.filter.Filter;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Values;
import dev.lockstep.scan.Scan;
import dev.lockstep.scan.ScanSplit;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/** A file, or a folder of them, on any file system that Flink has. */
public final class FileScan implements Scan {
    private static final long SPLIT_BYTES = 16 << 20;

    private final Path location;
    private final long splitBytes;
    private final Map<String, String> partitions;
    private final Map<DataFile, Layout> layouts = new HashMap<>();
    private @Nullable List<DataFile> files;

    public FileScan(URI location) {
        this(new Path(location));
    }

    public FileScan(Path location) {
        this(location, SPLIT_BYTES, Map.of());
    }

    FileScan(Path location, long splitBytes, Map<String, String> partitions) {
        this.location = location;
        this.splitBytes = splitBytes;
        this.partitions = partitions;
    }

    /** Only the files in folders of these {@code name=value} partitions. A file without such a folder stays in. */
    public FileScan within(Map<String, String> partitions) {
        return new FileScan(location, splitBytes, Map.copyOf(partitions));
    }

    /** The files with content, in name order. They are listed once, so that all answers agree. */
    public List<DataFile> files() throws IOException {
        if (files == null) {
            files = Listing.files(location).stream()
                    .filter(file -> file.isWithin(partitions))
                    .toList();
        }
        return files;
    }

    /** Whether all files declare their types, as Parquet and ORC do. */
    public boolean isTyped() throws IOException {
        for (DataFile file : files()) {
            if (!layout(file).isTyped() && !layout(file).columns().isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** The names of the partitions below the location. Those in the location itself can be asked for too. */
    public List<String> partitionColumns() throws IOException {
        Map<String, String> above = Listing.partitionsOf(location);
        return files().stream()
                .flatMap(file -> file.partitions().keySet().stream())
                .filter(name -> !above.containsKey(name))
                .distinct()
                .toList();
    }

    /** Those of all files, then the {@link #partitionColumns}. */
    @Override
    public List<Column> columns() throws IOException {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (DataFile file : files()) {
            layout(file).columns().forEach(column -> merge(columns, column));
        }
        for (String name : partitionColumns()) {
            columns.putIfAbsent(name.toLowerCase(Locale.ROOT), new Column(name, ColumnType.STRING));
        }
        return List.copyOf(columns.values());
    }

    @Override
    public List<ScanSplit> splits(Schema wanted) throws IOException {
        return splits(wanted, Filter.ALL);
    }

    /** Leaves out the partitions in which no row can pass. The rows that are read still have to be filtered. */
    public List<ScanSplit> splits(Schema wanted, Filter filter) throws IOException {
        List<ScanSplit> splits = new ArrayList<>();
        MissingColumns missing = new MissingColumns(location, wanted);
        for (DataFile file : files()) {
            if (!mayPass(file, wanted, filter) || layout(file).columns().isEmpty()) {
                continue;
            }
            Layout layout = layout(file);
            int[] fields = Binding.fields(file, layout.columns(), wanted);
            missing.add(file, layout, fields);
            layout.bind(file, fields);
            for (long start = 0, end; start < file.size(); start = end) {
                end = Math.min(file.size(), layout.boundary(file, start + splitBytes));
                splits.add(new FileSplit(file, layout, start, end, wanted, fields));
            }
        }
        missing.refuse();
        return splits;
    }

    /** As {@link #splits}, but only what the key needs is certain to be read. */
    public List<ScanSplit> keySplits(Schema wanted) throws IOException {
        return splits(wanted).stream()
                .<ScanSplit>map(split -> ((FileSplit) split).keyOnly())
                .toList();
    }

    private static boolean mayPass(DataFile file, Schema wanted, Filter filter) {
        Map<Integer, Optional<String>> known = Binding.partitions(file, wanted);
        try {
            Row partial = new RowBuilder(wanted)
                    .of(column -> known.getOrDefault(column, Optional.empty())
                            .map(text -> Values.parse(wanted.type(column), text))
                            .orElse(null));
            return filter.mayPass(partial, known.keySet());
        } catch (BadInputException e) {
            // Its rows are read, and each says what is wrong.
            return true;
        }
    }

    private Layout layout(DataFile file) throws IOException {
        Layout layout = layouts.get(file);
        if (layout == null) {
            layout = Formats.layoutOf(file);
            layouts.put(file, layout);
        }
        return layout;
    }

    private static void merge(Map<String, Column> columns, Column column) {
        if (!column.name().isEmpty()) {
            columns.merge(
                    column.name().toLowerCase(Locale.ROOT),
                    column,
                    (first, next) -> new Column(first.name(), Widening.of(first.type(), next.type())));
        }
    }
}
