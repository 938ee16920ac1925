package dev.lockstep.format;

import dev.lockstep.model.Change;
import dev.lockstep.model.Stamp;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows that Debezium's ExtractNewRecordState has unwrapped. What it adds to them begins with two underscores. */
final class FlatEvents implements EventFormat {
    private static final String ADDED = "__";
    private static final String ADDED_FROM_SOURCE = "__source_";

    private final RowChanges changes;
    private final Drift drift;
    private final Cells row;

    FlatEvents(RowChanges changes, Drift drift) {
        this.changes = changes;
        this.drift = drift;
        this.row = changes.newCells();
    }

    @Override
    public boolean decode(Json json, List<Encoding> encodings, Event event, Consumer<Change> out) throws IOException {
        Added added = new Added();
        row.read(json, "the event", added);
        json.requireEnd();
        boolean deleted = added.deleted || "d".equals(added.operation);
        if ((added.other.isKnown() && !changes.holdsKey(row)) || !changes.isOurs(added.source)) {
            return deleted;
        }
        Stamp stamp = added.source.stamp(event, added.operation);
        if (deleted) {
            out.accept(changes.delete(row, encodings, stamp, event));
        } else {
            out.accept(
                    added.source.mayOmitValues()
                            ? changes.upsertOrPartial(row, encodings, stamp, event)
                            : changes.upsert(row, encodings, stamp));
            drift.report(row, out);
        }
        return deleted;
    }

    private final class Added implements Cells.OtherField {
        private final SourceBlock source = new SourceBlock();
        private final OtherMessage other = new OtherMessage();
        private @Nullable String operation;
        private boolean deleted;

        @Override
        public void read(String name, Json json) throws IOException {
            other.note(name);
            if (name.equals("__deleted")) {
                deleted = Boolean.parseBoolean(json.text());
            } else if (name.equals("__op")) {
                operation = json.text();
            } else if (name.equals("__ts_ms")) {
                // The connector's clock: on a redelivered event it would look like a reset of the log.
                json.skip();
            } else if (name.startsWith(ADDED)) {
                source.read(
                        name.substring((name.startsWith(ADDED_FROM_SOURCE) ? ADDED_FROM_SOURCE : ADDED).length()),
                        json);
            } else {
                drift.read(name, json);
            }
        }
    }
}
