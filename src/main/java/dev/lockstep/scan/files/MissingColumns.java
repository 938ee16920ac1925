package dev.lockstep.scan.files;

import com.google.common.primitives.Ints;
import dev.lockstep.model.Column;
import dev.lockstep.model.Nearest;
import dev.lockstep.model.Schema;
import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.core.fs.Path;

/** A column that some files lack was added later and is NULL there. One that all lack is a mistake. */
final class MissingColumns {
    private final Path location;
    private final Schema wanted;
    private final BitSet found = new BitSet();
    private final Map<DataFile, Layout> files = new LinkedHashMap<>();

    MissingColumns(Path location, Schema wanted) {
        this.location = location;
        this.wanted = wanted;
    }

    void add(DataFile file, Layout layout, int[] fields) {
        if (Binding.isAllAbsent(fields)) {
            int first = Ints.indexOf(fields, Binding.ABSENT);
            throw refusal(file.name(), first, layout.columns().stream());
        }
        for (int column : wanted.key()) {
            if (fields[column] == Binding.ABSENT) {
                throw refusal(file.name(), column, layout.columns().stream());
            }
        }
        files.put(file, layout);
        note(fields);
    }

    void refuse() throws IOException {
        for (Map.Entry<DataFile, Layout> file : files.entrySet()) {
            if (found.cardinality() < wanted.size()) {
                note(Binding.fields(file.getKey(), file.getValue().allColumns(file.getKey()), wanted));
            }
        }
        if (!files.isEmpty() && found.cardinality() < wanted.size()) {
            throw refusal(
                    DataFile.shown(location),
                    found.nextClearBit(0),
                    files.values().stream().map(Layout::columns).flatMap(List::stream));
        }
    }

    private void note(int[] fields) {
        for (int column = 0; column < fields.length; column++) {
            if (fields[column] != Binding.ABSENT) {
                found.set(column);
            }
        }
    }

    private UsageException refusal(String where, int column, Stream<Column> present) {
        String name = wanted.name(column);
        List<String> names = present.map(Column::name)
                .filter(other -> !other.isEmpty() && wanted.indexOf(other) < 0)
                .distinct()
                .toList();
        return new UsageException(where + " has no column '" + name + "'" + Nearest.hint(name, names));
    }
}
