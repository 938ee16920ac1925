package dev.lockstep.format;

import com.fasterxml.jackson.core.JsonToken;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Change;
import dev.lockstep.model.Stamp;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Canal's flat messages, each of which holds the rows of one statement. */
final class CanalEvents implements EventFormat {
    private static final int ABSENT = -1;

    private final RowChanges changes;
    private final Drift drift;
    private final Cells data;
    private final Cells old;

    /** The rows come before the type, so they are read in a second pass, from these offsets. */
    private record Rows(byte[] bytes, int data, int old) {
        @Nullable
        Json open(int offset) throws IOException {
            return offset == ABSENT ? null : new Json(bytes, offset, bytes.length);
        }
    }

    CanalEvents(RowChanges changes, Drift drift) {
        this.changes = changes;
        this.drift = drift;
        this.data = changes.newCells();
        this.old = changes.newCells();
    }

    @Override
    public boolean decode(Json json, List<Encoding> encodings, Event event, Consumer<Change> out) throws IOException {
        SourceBlock source = new SourceBlock();
        String type = null;
        boolean ddl = false;
        int dataOffset = ABSENT;
        int oldOffset = ABSENT;
        for (String name = json.nextField(); name != null; name = json.nextField()) {
            switch (name) {
                case "data" -> dataOffset = skipArray(json);
                case "old" -> oldOffset = skipArray(json);
                case "type" -> type = json.text();
                case "isDdl" -> ddl = Boolean.parseBoolean(json.text());
                case "es" -> source.setTime(json.number(0));
                case "database", "table" -> source.read(name, json);
                default -> json.skip();
            }
        }
        json.requireEnd();
        if (type == null) {
            throw new BadInputException("not a Canal event: it has no type. For other spellings, set changes.format");
        }
        boolean concernsRows = type.equals("TRUNCATE") || !(ddl || type.equals("QUERY") || type.endsWith("HEARTBEAT"));
        if (concernsRows && changes.isOurs(source)) {
            Stamp stamp = source.stamp(event, null);
            switch (type) {
                case "TRUNCATE" -> Change.truncate(stamp, out);
                case "INSERT", "INIT", "UPDATE", "DELETE" ->
                    applyAll(new Rows(json.bytes(), dataOffset, oldOffset), type, encodings, stamp, event, out);
                default -> throw new BadInputException("type is none of INSERT, UPDATE, DELETE and TRUNCATE");
            }
        }
        return type.equals("DELETE");
    }

    private static int skipArray(Json json) throws IOException {
        int offset = json.token() == JsonToken.START_ARRAY ? json.start() : ABSENT;
        json.skip();
        return offset;
    }

    /** One bad row makes the event a dead letter, but does not hold back the others. */
    private void applyAll(
            Rows rows, String type, List<Encoding> encodings, Stamp stamp, Event event, Consumer<Change> out)
            throws IOException {
        BadInputException firstBad = null;
        try (Json newRows = rows.open(rows.data());
                Json oldRows = rows.open(rows.old())) {
            if (newRows == null) {
                throw new BadInputException("the event has no data array");
            }
            boolean moreOld = oldRows != null;
            while (newRows.nextElement()) {
                data.read(newRows, "a row of data", drift);
                old.clear();
                if (oldRows != null && moreOld) {
                    moreOld = oldRows.nextElement();
                    if (moreOld) {
                        old.read(oldRows, "a row of old");
                    }
                }
                try {
                    apply(type, encodings, stamp, event, out);
                } catch (BadInputException bad) {
                    firstBad = firstBad == null ? bad : firstBad;
                }
            }
        }
        if (firstBad != null) {
            throw firstBad;
        }
    }

    private void apply(String type, List<Encoding> encodings, Stamp stamp, Event event, Consumer<Change> out)
            throws IOException {
        if (type.equals("DELETE")) {
            out.accept(changes.delete(data, encodings, stamp, event));
        } else {
            changes.upsertWithOldValues(data, old, encodings, stamp, out);
            drift.report(data, out);
        }
    }
}
