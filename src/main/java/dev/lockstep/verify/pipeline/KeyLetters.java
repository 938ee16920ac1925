package dev.lockstep.verify.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.config.Pipeline;
import dev.lockstep.config.Table;
import dev.lockstep.deadletter.DeadLetters;
import dev.lockstep.model.DeadLetter;
import dev.lockstep.model.RowKey;
import dev.lockstep.model.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a key's dead letters. Input that could not be read has no key, so its text is searched for one. */
final class KeyLetters {
    private KeyLetters() {}

    static List<DeadLetter> find(Pipeline pipeline, Table table, RowKey key) throws IOException {
        Schema schema = table.schema();
        List<String> parts = key.parts(schema);
        List<Pattern> fields = IntStream.range(0, parts.size())
                .mapToObj(part -> mention(schema.keyNames().get(part), parts.get(part)))
                .toList();
        List<DeadLetter> letters = new ArrayList<>();
        DeadLetters.forEach(pipeline.workDir().deadLetters(table.name()), letter -> {
            boolean concerns = letter.kind() == DeadLetter.Kind.DOCUMENT
                    ? Arrays.equals(letter.key(), key.bytes())
                    : mentions(letter.key(), fields) || mentions(letter.payload(), fields);
            if (concerns) {
                letters.add(letter);
            }
        });
        return letters;
    }

    /** The value as a JSON field of that name, or as a whole field of a line of text that is not JSON. */
    private static Pattern mention(String column, String value) {
        String quoted = "\"?" + Pattern.quote(value) + "\"?";
        return Pattern.compile("(?i:\"" + Pattern.quote(column) + "\")\\s*:\\s*" + quoted + "\\s*(?:[,}]|$)"
                + "|^(?!\\s*\\{)(?:.*[,;|\\t\\x01])?" + quoted + "(?:[,;|\\t\\x01]|$)");
    }

    private static boolean mentions(byte @Nullable [] input, List<Pattern> fields) {
        String text = input == null ? null : new String(input, UTF_8);
        return text != null
                && fields.stream().allMatch(field -> field.matcher(text).find());
    }
}
