package dev.lockstep.format;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.UTF8JsonGenerator;
import dev.lockstep.model.Column;
import dev.lockstep.model.ColumnType;
import dev.lockstep.model.Row;
import dev.lockstep.model.Schema;
import dev.lockstep.model.Values;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import org.apache.paimon.data.BinaryRow;
import org.apache.paimon.data.BinaryString;

/**
 * Writes rows as JSON. Numbers keep every digit, NaN and the infinities are strings, and other values are spelled as
 * {@link Values#text}. It is fastest on a generator that writes bytes, where strings are copied without decoding.
 */
public final class RowJson {
    private final ColumnType[] types;
    private final SerializedString[] names;

    public RowJson(Schema schema) {
        this(schema, schema.names());
    }

    /** Writes each column under the name at its index in {@code fields}. */
    public RowJson(Schema schema, List<String> fields) {
        this.types = schema.columns().stream().map(Column::type).toArray(ColumnType[]::new);
        this.names = fields.stream().map(SerializedString::new).toArray(SerializedString[]::new);
    }

    /** Writes the row as one object. */
    public void write(Row row, JsonGenerator json) throws IOException {
        json.writeStartObject();
        writeFields(row, json);
        json.writeEndObject();
    }

    /** Writes the row's fields into an object that the caller has started. */
    public void writeFields(Row row, JsonGenerator json) throws IOException {
        for (int column = 0; column < types.length; column++) {
            json.writeFieldName(names[column]);
            writeValue(row, column, json);
        }
    }

    public void writeValue(Row row, int column, JsonGenerator json) throws IOException {
        BinaryRow binary = row.binary();
        if (binary.isNullAt(column)) {
            json.writeNull();
            return;
        }
        switch (types[column].kind()) {
            case STRING -> writeString(row, binary.getString(column), json);
            case BOOLEAN -> json.writeBoolean(binary.getBoolean(column));
            case INT -> json.writeNumber(binary.getInt(column));
            case BIGINT -> json.writeNumber(binary.getLong(column));
            case FLOAT -> json.writeNumber(binary.getFloat(column));
            case DOUBLE -> json.writeNumber(binary.getDouble(column));
            case DECIMAL -> json.writeNumber(text(row, column));
            case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, BYTES -> json.writeString(text(row, column));
        }
    }

    private static void writeString(Row row, BinaryString value, JsonGenerator json) throws IOException {
        if (json instanceof UTF8JsonGenerator) {
            json.writeUTF8String(row.bytes(), value.getOffset(), value.getSizeInBytes());
        } else {
            json.writeString(value.toString());
        }
    }

    private String text(Row row, int column) {
        return Values.text(Objects.requireNonNull(row.get(column, types[column])));
    }

    public byte[] bytes(Row row) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = Json.FACTORY.createGenerator(bytes)) {
            write(row, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
