package dev.lockstep.filter;

import dev.lockstep.model.BadInputException;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Row;
import dev.lockstep.model.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column that is a string only for lack of a type, read as the type that it is compared with. */
record Untyped(Term.Field field, Kind kind) implements Term {
    @Override
    public @Nullable Object value(Row row) {
        Object text = field.value(row);
        if (text == null || kind == Kind.STRING || kind == Kind.BYTES) {
            return text;
        }
        String decoded = text.toString();
        try {
            return decoded.isBlank() ? null : Term.normal(Values.parse(ColumnType.of(kind), decoded));
        } catch (BadInputException e) {
            throw new BadInputException("column " + field.column().name() + ": " + e.getMessage());
        }
    }

    @Override
    public List<Term> operands() {
        return List.of(field);
    }

    @Override
    public String toString() {
        return kind + "(" + field + ")";
    }
}
