package dev.lockstep.format;

import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Change;
import dev.lockstep.model.Stamp;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Debezium's envelope. */
final class DebeziumEvents implements EventFormat {
    private final RowChanges changes;
    private final Drift drift;
    private final Cells before;
    private final Cells after;

    DebeziumEvents(RowChanges changes, Drift drift) {
        this.changes = changes;
        this.drift = drift;
        this.before = changes.newCells();
        this.after = changes.newCells();
    }

    @Override
    public boolean decode(Json json, List<Encoding> encodings, Event event, Consumer<Change> out) throws IOException {
        before.clear();
        after.clear();
        SourceBlock source = new SourceBlock();
        OtherMessage other = new OtherMessage();
        String operation = null;
        for (String name = json.nextField(); name != null; name = json.nextField()) {
            other.note(name);
            switch (name) {
                case "before" -> before.read(json, "before");
                case "after" -> after.read(json, "after", drift);
                case "source" -> source.readAll(json);
                case "op" -> operation = json.text();
                default -> json.skip();
            }
        }
        json.requireEnd();
        if (operation == null && !other.isKnown()) {
            throw new BadInputException("not a Debezium event: it has no op. For other spellings, set changes.format");
        }
        if (operation != null && !operation.equals("m") && changes.isOurs(source)) {
            apply(operation, source, encodings, event, out);
        }
        return "d".equals(operation);
    }

    private void apply(
            String operation, SourceBlock source, List<Encoding> encodings, Event event, Consumer<Change> out)
            throws IOException {
        Stamp stamp = source.stamp(event, operation);
        switch (operation) {
            case "c", "r", "u" -> {
                if (!after.isPresent()) {
                    throw new BadInputException("the event has no after");
                }
                Change row = source.mayOmitValues()
                        ? changes.upsertOrPartial(after, encodings, stamp, event)
                        : changes.upsert(after, encodings, stamp);
                if (operation.equals("u")) {
                    changes.deleteOldKey(before, after, encodings, stamp, out);
                }
                out.accept(row);
                drift.report(after, out);
            }
            case "d" -> out.accept(changes.delete(before, encodings, stamp, event));
            case "t" -> Change.truncate(stamp, out);
            default -> throw new BadInputException("op is none of c, r, u, d, t and m");
        }
    }
}
