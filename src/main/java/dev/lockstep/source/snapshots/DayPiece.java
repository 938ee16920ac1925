package dev.lockstep.source.snapshots;

import dev.lockstep.model.Change;
import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Stamp;
import dev.lockstep.scan.BadRowException;
import dev.lockstep.scan.RowReader;
import dev.lockstep.scan.ScanSplit;
import dev.lockstep.source.scan.Piece;
import dev.lockstep.source.scan.ScannedRows;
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
                    return row == null ? null : ScannedRows.change(schema, row, stamp, () -> name() + " row " + rows);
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
}
