package dev.lockstep.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.lockstep.config.EventSettings;
import dev.lockstep.config.Table;
import dev.lockstep.format.ConnectWrapper.Payload;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Change;
import dev.lockstep.model.ColumnType.Kind;
import dev.lockstep.model.Row;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Stamp;
import java.io.IOException;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the rows of an event into changes. This is all that the formats have in common. */
final class RowChanges {
    private final Schema schema;
    private final @Nullable Integer versionColumn;
    private final @Nullable String sourceTable;
    private final FieldNames names;
    private final CellRows rows;
    private final ConnectWrapper keyWrapper;
    private final Cells keyCells;
    private final BitSet keyColumns = new BitSet();
    private final byte[] placeholder;
    private final byte[] placeholderInBytes;
    private final byte[] placeholderInArray;
    private final boolean hasLargeValues;

    RowChanges(Table table, EventSettings settings, List<Encoding> declared) {
        schema = table.schema();
        versionColumn = table.version();
        sourceTable = settings.sourceTable();
        names = new FieldNames(schema.names());
        rows = new CellRows(schema);
        keyWrapper = new ConnectWrapper(schema, declared);
        keyCells = new Cells(names);
        schema.keySources().forEach(keyColumns::set);
        String escaped = new String(JsonStringEncoder.getInstance().quoteAsString(settings.placeholder()));
        placeholder = ('"' + escaped + '"').getBytes(UTF_8);
        placeholderInArray = ("[\"" + escaped + "\"]").getBytes(UTF_8);
        placeholderInBytes = ('"'
                        + Base64.getEncoder()
                                .encodeToString(settings.placeholder().getBytes(UTF_8))
                        + '"')
                .getBytes(UTF_8);
        hasLargeValues = rows.supplied().stream()
                .filter(column -> !keyColumns.get(column))
                .mapToObj(column -> schema.type(column).kind())
                .anyMatch(kind -> kind == Kind.STRING || kind == Kind.BYTES);
    }

    Cells newCells() {
        return new Cells(names);
    }

    /** Whether the event is one of the table's own, in a topic that may hold others too. */
    boolean isOurs(SourceBlock source) {
        if (sourceTable != null && !source.namesTable()) {
            throw new BadInputException("the event names no table, so changes.source-table cannot be applied");
        }
        return sourceTable == null || source.isOf(sourceTable);
    }

    /** A row from a source that always sends every value. */
    Change.Upsert upsert(Cells after, List<Encoding> encodings, Stamp stamp) throws IOException {
        Row row = rows.all(after, encodings);
        return new Change.Upsert(RowKey.of(schema, row), row, stamp, false);
    }

    /** A row from a source that may send a placeholder for a value that has not changed. */
    Change upsertOrPartial(Cells after, List<Encoding> encodings, Stamp stamp, Event event) throws IOException {
        BitSet omitted = omitted(after);
        if (omitted.isEmpty()) {
            Row row = rows.all(after, encodings);
            return new Change.Upsert(RowKey.of(schema, row), row, stamp, hasLargeValues);
        }
        String reason = "column " + schema.name(omitted.nextSetBit(0))
                + " was not sent because it did not change, and no earlier row is known under this key;"
                + " on Postgres, set REPLICA IDENTITY FULL on the table";
        if (omitted.intersects(keyColumns)) {
            throw new BadInputException(reason);
        }
        BitSet sent = rows.supplied();
        sent.andNot(omitted);
        Row row = rows.some(after, encodings, sent);
        return new Change.Partial(RowKey.of(schema, row), row, stamp, omitted, event.asDeadLetter(reason));
    }

    /** A row beside which {@code old} holds only the values that an update changed. */
    void upsertWithOldValues(Cells row, Cells old, List<Encoding> encodings, Stamp stamp, Consumer<Change> out)
            throws IOException {
        Change upsert = upsert(row, encodings, stamp);
        if (old.isPresent()) {
            old.fillFrom(row);
            deleteOldKey(old, row, encodings, stamp, out);
        }
        out.accept(upsert);
    }

    /** Deletes the row's old key, if an update changed it. */
    void deleteOldKey(Cells before, Cells after, List<Encoding> encodings, Stamp stamp, Consumer<Change> out)
            throws IOException {
        boolean respelled = false;
        for (int column : schema.keySources()) {
            respelled |= !before.isSpelledLike(after, column);
        }
        if (respelled && holdsKey(before)) {
            RowKey old = key(before, encodings);
            if (!old.equals(key(after, encodings))) {
                out.accept(new Change.Delete(old, null, stamp));
            }
        }
    }

    /** A delete needs only the key, from the row or else from the record's key. */
    Change.Delete delete(Cells before, List<Encoding> encodings, Stamp stamp, Event event) throws IOException {
        RowKey key = holdsKey(before) ? key(before, encodings) : recordKey(event);
        return new Change.Delete(key, stamp.position() == null ? version(before, encodings) : null, stamp);
    }

    RowKey recordKey(Event event) throws IOException {
        if (event.key() != null && !Lines.isBlank(event.key())) {
            Payload payload = keyWrapper.unwrap(event.key());
            try (Json json = payload.open()) {
                if (json.token() == JsonToken.START_OBJECT) {
                    keyCells.read(json, "the record's key");
                } else {
                    keyCells.readAlone(schema.keySources().get(0), json);
                }
                json.requireEnd();
            } catch (IOException e) {
                throw new BadInputException(
                        "the record's key: " + Json.explain(e).getMessage());
            }
            if (holdsKey(keyCells)) {
                return key(keyCells, payload.encodings());
            }
        }
        throw new BadInputException("the delete does not hold the key columns "
                + schema.keySources().stream().map(schema::name).toList());
    }

    boolean holdsKey(Cells cells) {
        for (int column : schema.keySources()) {
            if (!cells.has(column) || (cells.isNull(column) && schema.digestOf().isEmpty())) {
                return false;
            }
        }
        return true;
    }

    private RowKey key(Cells cells, List<Encoding> encodings) throws IOException {
        return RowKey.of(schema, rows.some(cells, encodings, keyColumns));
    }

    private @Nullable Row version(Cells before, List<Encoding> encodings) throws IOException {
        if (versionColumn == null || before.isNull(versionColumn)) {
            return null;
        }
        BitSet column = new BitSet();
        column.set(versionColumn);
        try {
            return rows.some(before, encodings, column);
        } catch (BadInputException filler) {
            // Beside the key, the row of a delete may hold anything.
            return null;
        }
    }

    private BitSet omitted(Cells cells) {
        BitSet omitted = new BitSet(schema.size());
        for (int column = 0; column < schema.size(); column++) {
            if (cells.is(column, placeholder)
                    || cells.is(column, placeholderInBytes)
                    || cells.is(column, placeholderInArray)) {
                omitted.set(column);
            }
        }
        return omitted;
    }
}
