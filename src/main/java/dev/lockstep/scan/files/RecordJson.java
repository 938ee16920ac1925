package dev.lockstep.scan.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Utf8;
import dev.lockstep.model.BadInputException;
import dev.lockstep.model.Values;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells a record of a binary format as JSON, for its dead letter. */
final class RecordJson implements ValueSink {
    private static final ObjectMapper JSON = new ObjectMapper();

    private @Nullable String spelled;

    private RecordJson() {}

    static byte[] of(FileSplit split, Records records) throws IOException {
        Map<String, @Nullable String> fields = new LinkedHashMap<>();
        for (int column = 0; column < split.wanted().size(); column++) {
            if (split.reads(column)) {
                fields.put(split.wanted().name(column), spell(records, column));
            }
        }
        return JSON.writeValueAsBytes(fields);
    }

    private static @Nullable String spell(Records records, int column) {
        RecordJson spelling = new RecordJson();
        try {
            records.give(column, spelling);
            return spelling.spelled;
        } catch (BadInputException e) {
            return e.getMessage();
        }
    }

    @Override
    public void value(@Nullable Object value) {
        spelled = value == null ? null : Values.text(value);
    }

    @Override
    public void whole(long value) {
        value(value);
    }

    @Override
    public void binary(byte[] bytes, int offset, int length) {
        byte[] content = Arrays.copyOfRange(bytes, offset, offset + length);
        value(Utf8.isWellFormed(content) ? new String(content, UTF_8) : content);
    }

    @Override
    public void text(byte[] bytes, int offset, int length) {
        binary(bytes, offset, length);
    }
}
