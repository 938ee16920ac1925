package dev.lockstep.verify;

import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Row;
import dev.lockstep.model.Values;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A column in one side's rows. An untyped one is a string that may spell a value of any type. */
record Field(int index, ColumnType type, boolean untyped) implements Serializable {
    static Field of(Side side, int index) {
        ColumnType type = side.schema().type(index);
        return new Field(index, type, !side.typed() && type.kind() == Kind.STRING);
    }

    Kind kind() {
        return type.kind();
    }

    boolean isWhole() {
        return kind() == Kind.INT || kind() == Kind.BIGINT;
    }

    long whole(Row row) {
        return kind() == Kind.INT ? row.binary().getInt(index) : row.binary().getLong(index);
    }

    @Nullable
    Object value(Row row) {
        return row.get(index, type);
    }

    @Nullable
    String text(Row row) {
        Object value = value(row);
        return value == null ? null : Values.text(value);
    }
}
