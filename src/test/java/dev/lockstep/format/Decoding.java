package dev.lockstep.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.config.Changes;
import dev.lockstep.config.EventSettings;
import dev.lockstep.config.ParquetSettings;
import dev.lockstep.config.Table;
import dev.lockstep.filter.Filter;
import dev.lockstep.model.Change;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Values;
import dev.lockstep.testing.Events;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A decoder for a table of {@code id} and {@code v}, whose changes are shown as text. */
final class Decoding {
    private final Schema schema;
    private final EventDecoder decoder;

    Decoding(String type, EventSettings settings) {
        this(
                new Schema(
                        List.of(
                                new Column("id", ColumnType.STRING),
                                new Column("v", ColumnType.parse(type).orElseThrow())),
                        List.of(0)),
                settings);
    }

    Decoding(Schema schema, EventSettings settings) {
        this.schema = schema;
        this.decoder = new EventDecoder(
                new Table(
                        "t",
                        schema,
                        Filter.ALL,
                        null,
                        new Changes.Topic("t", settings),
                        null,
                        ParquetSettings.DEFAULT,
                        null),
                settings);
    }

    List<Change> changes(byte[] line) {
        EventLine parts = EventLine.of(line);
        List<Change> changes = new ArrayList<>();
        decoder.decode(new Event(parts.key(), parts.value(), "line ", 1, 0, Events.TIME), changes::add);
        return changes;
    }

    /** Takes lines with single quotes. */
    List<String> show(String... lines) {
        return Arrays.stream(lines)
                .flatMap(line -> changes(Events.json(line).getBytes(UTF_8)).stream())
                .map(this::show)
                .distinct()
                .toList();
    }

    private String show(Change change) {
        if (change instanceof Change.Upsert upsert) {
            Object value = upsert.row().get(1, schema.type(1));
            return upsert.key().text() + "=" + (value == null ? "NULL" : Values.text(value));
        }
        if (change instanceof Change.Rejected rejected) {
            return "rejected: " + rejected.letter().reason();
        }
        if (change instanceof Change.Notice notice) {
            return (notice.kind() == Change.Notice.Kind.MISSING_FIELD ? "missing " : "unlisted ") + notice.name();
        }
        return change.getClass().getSimpleName()
                + (change instanceof Change.OfRow ? " " + change.key().text() : "");
    }
}
