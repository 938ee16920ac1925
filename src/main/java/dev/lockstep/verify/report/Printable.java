package dev.lockstep.verify.report;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spellings for people. A value can neither drive a terminal nor hide a character. */
public final class Printable {
    private Printable() {}

    /** The text with control, direction and odd space characters as escapes. */
    public static String text(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(character -> {
            switch (character) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default ->
                    shown.append(
                            isHidden(character) ? String.format("\\u%04x", character) : Character.toString(character));
            }
        });
        return shown.toString();
    }

    /** NULL, or the text, which is quoted where it could be misread. */
    public static String value(@Nullable String value) {
        if (value == null) {
            return "NULL";
        }
        boolean unclear = value.isEmpty() || value.equals("NULL") || !value.equals(value.strip());
        return unclear ? '"' + text(value) + '"' : text(value);
    }

    static String key(Map<String, @Nullable String> key) {
        return key.entrySet().stream()
                .map(part -> text(part.getKey()) + "=" + value(part.getValue()))
                .collect(Collectors.joining(" "));
    }

    static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    static String schemaDifference(@Nullable String left, @Nullable String right) {
        if (left == null || right == null) {
            return left == null ? "only on the right" : "only on the left";
        }
        return left + " on the left, " + right + " on the right; compared by value";
    }

    private static boolean isHidden(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            case Character.SPACE_SEPARATOR -> character != ' ';
            default -> false;
        };
    }
}
