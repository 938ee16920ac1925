package dev.lockstep.job.ledger;

import dev.lockstep.config.IndexSettings;
import dev.lockstep.config.Table;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a table's rows are spelled as documents.
 *
 * @param flagField null when deleted documents are removed
 * @param fields by column
 */
public record IndexShape(String name, @Nullable String flagField, Map<String, String> fields) {
    public static @Nullable IndexShape of(Table table) {
        IndexSettings index = table.index();
        if (index == null) {
            return null;
        }
        Map<String, String> fields = new TreeMap<>();
        for (int column = 0; column < table.schema().size(); column++) {
            fields.put(table.schema().name(column), index.fields().get(column));
        }
        return new IndexShape(
                index.name(), index.onDelete() == IndexSettings.OnDelete.FLAG ? index.flagField() : null, fields);
    }

    /** Whether documents written in this shape are right in the new one. A new column is NULL in both copies. */
    public boolean serves(IndexShape now) {
        return name.equals(now.name)
                && Objects.equals(flagField, now.flagField)
                && fields.entrySet().stream()
                        .allMatch(field -> now.fields
                                .getOrDefault(field.getKey(), field.getValue())
                                .equals(field.getValue()));
    }
}
