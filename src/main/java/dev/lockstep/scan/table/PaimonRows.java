package dev.lockstep.scan.table;

import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowBuilder;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Values;
import java.util.List;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.InternalRow;

/** Turns the rows of Paimon's readers into {@link Row}s. Not thread-safe. */
public final class PaimonRows {
    private final Schema source;
    private final Schema wanted;
    private final int[] positions;
    private final RowBuilder builder;

    /** Wanted columns are found by name. One that the source lacks is NULL; one of another type goes through text. */
    public PaimonRows(List<Column> source, Schema wanted) {
        this.source = new Schema(source, List.of());
        this.wanted = wanted;
        this.positions = wanted.names().stream().mapToInt(this.source::indexOf).toArray();
        this.builder = new RowBuilder(wanted);
    }

    /** A value that its wanted column cannot hold is a {@link BadInputException}. */
    public Row convert(InternalRow row) {
        builder.start();
        for (int column = 0; column < positions.length; column++) {
            int position = positions[column];
            if (position < 0 || row.isNullAt(position)) {
                builder.addNull();
            } else {
                add(row, position, wanted.type(column));
            }
        }
        return builder.build();
    }

    private void add(InternalRow row, int position, ColumnType target) {
        ColumnType type = source.type(position);
        if (type.kind() != target.kind()) {
            builder.add(Values.parse(target, Values.text(Row.valueOf(row, position, type))));
        } else if (type.kind() == Kind.STRING) {
            BinaryString text = row.getString(position);
            builder.addUtf8(Utf8.array(text), Utf8.offset(text), text.getSizeInBytes());
        } else {
            builder.add(Row.valueOf(row, position, type));
        }
    }
}
