package dev.lockstep.demo.events;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/** Writes JSON objects as bytes. */
public final class JsonText {
    private static final JsonFactory FACTORY = new JsonFactory();

    private JsonText() {}

    public static byte[] object(ThrowingConsumer<JsonGenerator, IOException> fields) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
        try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
            json.writeStartObject();
            fields.accept(json);
            json.writeEndObject();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }

    /** Writes a row's values as fields with these names. */
    public static void fields(JsonGenerator json, SampleTable table, List<String> names, List<@Nullable String> row)
            throws IOException {
        for (int column = 0; column < row.size(); column++) {
            json.writeFieldName(names.get(column));
            if (table.isBigint(column)) {
                json.writeNumber(row.get(column));
            } else {
                json.writeString(row.get(column));
            }
        }
    }
}
