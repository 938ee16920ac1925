package dev.lockstep.format;

import dev.lockstep.config.EventSettings;
import dev.lockstep.config.EventSettings.Decimals;
import dev.lockstep.config.EventSettings.Format;
import dev.lockstep.config.Table;
import dev.lockstep.format.ConnectWrapper.Payload;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Change;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Stamp;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Turns a table's events into changes. Whatever cannot be read becomes a {@link Change.Rejected}. Not thread-safe. */
public final class EventDecoder {
    private final boolean mixedTables;
    private final RowChanges changes;
    private final ConnectWrapper wrapper;
    private final Drift drift;
    private final EventFormat format;

    /** By partition: its last event, if that was a delete. */
    private final Map<Integer, Event> lastDeletes = new HashMap<>();

    public EventDecoder(Table table, EventSettings settings) {
        List<Encoding> declared = declaredEncodings(table.schema(), settings);
        mixedTables = settings.sourceTable() != null;
        changes = new RowChanges(table, settings, declared);
        wrapper = new ConnectWrapper(table.schema(), declared);
        drift = new Drift(table.schema());
        format = switch (settings.format()) {
            case DEBEZIUM -> new DebeziumEvents(changes, drift);
            case FLAT -> new FlatEvents(changes, drift);
            case CANAL -> new CanalEvents(changes, drift);
            case MAXWELL -> new MaxwellEvents(changes, drift);
        };
    }

    public void decode(Event event, Consumer<Change> out) {
        Event lastDelete = lastDeletes.remove(event.partition());
        try {
            if (!decodeValue(event, out)) {
                tombstone(event, lastDelete != null && Arrays.equals(lastDelete.key(), event.key()), out);
            }
        } catch (IOException e) {
            out.accept(new Change.Rejected(event.asDeadLetter(Json.explain(e).reason())));
        } catch (BadInputException e) {
            out.accept(new Change.Rejected(event.asDeadLetter(e.reason())));
        }
    }

    /** Gives false when the value is null, however that is spelled. */
    private boolean decodeValue(Event event, Consumer<Change> out) throws IOException {
        byte[] value = event.value();
        if (value == null) {
            return false;
        }
        if (value.length + (event.key() == null ? 0 : event.key().length) > Lines.MAX_BYTES) {
            throw new BadInputException("the event is longer than " + (Lines.MAX_BYTES >> 20) + " MiB");
        }
        if (Lines.isBlank(value)) {
            if (event.key() != null && !Lines.isBlank(event.key())) {
                throw new BadInputException("the event has a key and an empty value; a tombstone's value is null");
            }
            return true;
        }
        Payload payload = wrapper.unwrap(value);
        try (Json json = payload.open()) {
            if (!json.isObject("the event")) {
                json.requireEnd();
                return false;
            }
            drift.startEvent();
            if (format.decode(json, payload.encodings(), event, out)) {
                lastDeletes.put(event.partition(), event);
            }
            return true;
        }
    }

    private void tombstone(Event event, boolean followsItsDelete, Consumer<Change> out) throws IOException {
        // An envelope's delete event has said it all, and names its table; a tombstone does not.
        if (mixedTables && (followsItsDelete || !(format instanceof FlatEvents))) {
            return;
        }
        if (mixedTables) {
            throw new BadInputException("a tombstone names no table, so changes.source-table cannot be applied;"
                    + " set delete.tombstone.handling.mode=rewrite in ExtractNewRecordState");
        }
        try {
            out.accept(new Change.Tombstone(
                    changes.recordKey(event), new Stamp(null, event.time(), event.partition(), event.offset())));
        } catch (BadInputException withoutOurKey) {
            if (!followsItsDelete) {
                throw withoutOurKey;
            }
        }
    }

    private static List<Encoding> declaredEncodings(Schema schema, EventSettings settings) {
        boolean connect = settings.format() == Format.DEBEZIUM || settings.format() == Format.FLAT;
        Decimals decimals = connect ? settings.decimals() : Decimals.DIGITS;
        return schema.columns().stream()
                .map(column ->
                        settings.format() == Format.CANAL && column.type().kind() == Kind.BYTES
                                ? Encoding.LATIN_1
                                : Encoding.ofDeclared(column.type(), decimals))
                .toList();
    }
}
