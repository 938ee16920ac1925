package dev.lockstep.source.scan;

import dev.lockstep.format.RowJson;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Change;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Stamp;
import java.util.function.Supplier;

/** What becomes of a row of a whole copy, in a bootstrap and in a daily snapshot alike. */
public final class ScannedRows {
    private ScannedRows() {}

    /** An upsert, or a dead letter if the row has no key. */
    public static Change change(Schema schema, Row row, Stamp stamp, Supplier<String> origin) {
        try {
            return new Change.Upsert(RowKey.of(schema, row), row, stamp, false);
        } catch (BadInputException noKey) {
            return new Change.Rejected(letter(schema, row, noKey.reason(), origin.get()));
        }
    }

    public static DeadLetter letter(Schema schema, Row row, String reason, String origin) {
        return new DeadLetter(
                DeadLetter.Kind.ROW, reason, origin, null, new RowJson(schema).bytes(row), System.currentTimeMillis());
    }
}
