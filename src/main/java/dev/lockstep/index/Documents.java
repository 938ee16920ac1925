package dev.lockstep.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.lockstep.format.RowJson;
import dev.lockstep.model.Row;
import dev.lockstep.scan.index.Elasticsearch;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Renders documents: the row's fields, the flag and the day. Not thread-safe. */
final class Documents {
    private final Target target;
    private final RowJson rows;
    private final SerializedString flagField;
    private final @Nullable SerializedString dayField;
    private SerializedString day = new SerializedString("");
    private long dayStart;
    private long dayEnd;

    Documents(Target target) {
        this.target = target;
        this.rows = new RowJson(target.schema(), target.index().fields());
        this.flagField = new SerializedString(target.index().flagField());
        String dayName = target.index().dayField();
        this.dayField = dayName == null ? null : new SerializedString(dayName);
    }

    /** Writes the document of an edit that has content. */
    void write(Edit edit, JsonGenerator json) throws IOException {
        if (edit.row() != null) {
            json.writeStartObject();
            rows.writeFields(new Row(edit.row(), target.schema().size()), json);
            end(edit, json);
        } else if (edit.source() != null) {
            // A stored source may span lines, which a bulk cannot.
            json.writeRawValue(new String(edit.source(), UTF_8).replace('\n', ' '));
        }
    }

    byte[] bytes(Edit edit) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = Elasticsearch.JSON.createGenerator(bytes)) {
            write(edit, json);
        }
        return bytes.toByteArray();
    }

    /** A stored source with the flag and the day of this delete, or null if it is flagged already. */
    byte @Nullable [] flagged(byte[] source, Edit delete) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(source.length + 64);
        try (JsonParser stored = Elasticsearch.JSON.createParser(source);
                JsonGenerator json = Elasticsearch.JSON.createGenerator(bytes)) {
            stored.nextToken();
            json.writeStartObject();
            for (String field = stored.nextFieldName(); field != null; field = stored.nextFieldName()) {
                stored.nextToken();
                boolean isFlag = field.equals(flagField.getValue());
                if (isFlag && stored.getText().equals("0")) {
                    return null;
                }
                if (isFlag || field.equals(target.index().dayField())) {
                    stored.skipChildren();
                } else {
                    json.writeFieldName(field);
                    copyValue(stored, json);
                }
            }
            end(delete, json);
        }
        return bytes.toByteArray();
    }

    /** Jackson's own copy respells numbers. */
    private static void copyValue(JsonParser from, JsonGenerator to) throws IOException {
        int depth = 0;
        do {
            JsonToken token = from.currentToken();
            if (token.isNumeric()) {
                to.writeNumber(from.getText());
            } else {
                to.copyCurrentEvent(from);
            }
            depth += (token.isStructStart() ? 1 : 0) - (token.isStructEnd() ? 1 : 0);
        } while (depth > 0 && from.nextToken() != null);
    }

    private void end(Edit edit, JsonGenerator json) throws IOException {
        if (target.flags()) {
            json.writeFieldName(flagField);
            json.writeNumber(edit.live() ? 1 : 0);
        }
        if (dayField != null) {
            json.writeFieldName(dayField);
            json.writeString(day(edit.time()));
        }
        json.writeEndObject();
    }

    private SerializedString day(long time) {
        if (time < dayStart || time >= dayEnd) {
            LocalDate date = LocalDate.ofInstant(Instant.ofEpochMilli(time), target.timeZone());
            day = new SerializedString(date.toString());
            dayStart = target.startOf(date);
            dayEnd = target.startOf(date.plusDays(1));
        }
        return day;
    }
}
