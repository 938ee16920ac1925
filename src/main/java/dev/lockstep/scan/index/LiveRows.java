package dev.lockstep.scan.index;

import dev.lockstep.config.IndexSettings;
import dev.lockstep.format.JsonRows;
import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of the documents that are not flagged. */
record LiveRows(
        Schema wanted, List<String> fields, @Nullable IndexSettings index) implements DocumentRows {
    @Override
    public Function<StoredDocument, @Nullable Row> open() {
        JsonRows rows = new JsonRows(wanted.asStored(), fields);
        Function<byte[], Marks> marks = index == null ? source -> Marks.NONE : Marks.reader(index);
        return document ->
                marks.apply(document.requireSource()).isFlagged() ? null : rows.read(document.requireSource());
    }
}
