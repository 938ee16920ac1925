package dev.lockstep.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.BadInputException;
import java.io.IOException;
import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** A line of an event file: a value, or key, tab, value, as {@code kafka-console-consumer} prints a record. */
public record EventLine(byte @Nullable [] key, byte @Nullable [] value) {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    public static EventLine of(byte[] line) {
        int tab = ArrayUtils.indexOf(line, (byte) '\t');
        // A tab may also be white space within a value.
        if (tab <= 0 || (line[0] == '{' && line[tab - 1] != '}')) {
            return new EventLine(null, orNull(line));
        }
        return new EventLine(orNull(Arrays.copyOf(line, tab)), orNull(Arrays.copyOfRange(line, tab + 1, line.length)));
    }

    /** Whether the line holds a whole value, so that nothing written after it can be of use. */
    public boolean isWhole() {
        return value == null || (!Lines.isBlank(value) && beginsWithJson(value));
    }

    private static boolean beginsWithJson(byte[] bytes) {
        try (Json json = new Json(bytes, 0, bytes.length)) {
            json.skip();
            return true;
        } catch (IOException | BadInputException e) {
            return false;
        }
    }

    private static byte @Nullable [] orNull(byte[] bytes) {
        return Arrays.equals(bytes, NULL) ? null : bytes;
    }
}
