package dev.lockstep.scan.index;

import dev.lockstep.config.IndexSettings;
import dev.lockstep.format.JsonRows;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a document holds beside its row. Where deleted documents are removed, the flag is always 1. */
public record Marks(@Nullable String flag, @Nullable String day) {
    static final Marks NONE = new Marks("1", null);

    private static final Schema SCHEMA =
            new Schema(List.of(new Column("flag", ColumnType.STRING), new Column("day", ColumnType.STRING)), List.of());

    /** Reads sources, on one thread. */
    public static Function<byte[], Marks> reader(IndexSettings index) {
        boolean flags = index.onDelete() == IndexSettings.OnDelete.FLAG;
        if (!flags && index.dayField() == null) {
            return source -> NONE;
        }
        JsonRows fields =
                new JsonRows(SCHEMA, List.of(index.flagField(), Objects.requireNonNullElse(index.dayField(), "")));
        return source -> {
            Row row = fields.read(source);
            return new Marks(
                    flags ? (String) row.get(0, ColumnType.STRING) : NONE.flag, (String) row.get(1, ColumnType.STRING));
        };
    }

    public boolean isLive() {
        return "1".equals(flag);
    }

    public boolean isFlagged() {
        return "0".equals(flag);
    }
}
