package dev.lockstep.source.snapshots;

import dev.lockstep.format.RowJson;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Change;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Stamp;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.source.scan.Piece;
import java.io.IOException;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A split of a day as changes. */
record DayPiece(ScanSplit split, Schema schema, SerializableSupplier<Stamp> day) implements Piece<Change> {

    @Override
    public String name() {
        return split.name();
    }

    @Override
    public Feed<Change> open() throws IOException {
        RowReader reader = split.open();
        Stamp stamp = day.get();
        return new Feed<>() {
            private long rows;

            @Override
            public @Nullable Change next() throws IOException {
                rows++;
                try {
                    Row row = reader.next();
                    return row == null ? null : change(row, rows, stamp);
                } catch (BadRowException e) {
                    return e.asChange(stamp);
                }
            }

            @Override
            public void close() throws IOException {
                reader.close();
            }
        };
    }

    private Change change(Row row, long number, Stamp stamp) {
        try {
            return new Change.Upsert(RowKey.of(schema, row), row, stamp, false);
        } catch (BadInputException e) {
            return new Change.Rejected(new DeadLetter(
                    DeadLetter.Kind.ROW,
                    e.reason(),
                    name() + " row " + number,
                    null,
                    new RowJson(schema).bytes(row),
                    stamp.time()));
        }
    }
}
