package dev.lockstep.format;

import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Change;
import dev.lockstep.model.Stamp;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Maxwell's messages. */
final class MaxwellEvents implements EventFormat {
    private static final Set<String> WITHOUT_ROWS = Set.of(
            "bootstrap-start",
            "bootstrap-complete",
            "heartbeat",
            "database-create",
            "database-alter",
            "database-drop",
            "table-create",
            "table-alter",
            "table-drop");

    private final RowChanges changes;
    private final Drift drift;
    private final Cells data;
    private final Cells old;

    MaxwellEvents(RowChanges changes, Drift drift) {
        this.changes = changes;
        this.drift = drift;
        this.data = changes.newCells();
        this.old = changes.newCells();
    }

    @Override
    public boolean decode(Json json, List<Encoding> encodings, Event event, Consumer<Change> out) throws IOException {
        data.clear();
        old.clear();
        SourceBlock source = new SourceBlock();
        String type = null;
        for (String name = json.nextField(); name != null; name = json.nextField()) {
            switch (name) {
                case "data" -> data.read(json, "data", drift);
                case "old" -> old.read(json, "old");
                case "type" -> type = json.text();
                case "ts" -> source.setTime(json.number(0) * 1000);
                case "database", "table" -> source.read(name, json);
                default -> json.skip();
            }
        }
        json.requireEnd();
        if (type == null) {
            throw new BadInputException("not a Maxwell event: it has no type. For other spellings, set changes.format");
        }
        if (!WITHOUT_ROWS.contains(type) && changes.isOurs(source)) {
            Stamp stamp = source.stamp(event, null);
            switch (type) {
                case "insert", "bootstrap-insert", "update" -> {
                    changes.upsertWithOldValues(data, old, encodings, stamp, out);
                    drift.report(data, out);
                }
                case "delete" -> out.accept(changes.delete(data, encodings, stamp, event));
                default -> throw new BadInputException("type is none of insert, update and delete");
            }
        }
        return type.equals("delete");
    }
}
