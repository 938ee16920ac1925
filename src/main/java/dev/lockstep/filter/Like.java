package dev.lockstep.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.model.Row;
import dev.lockstep.model.UsageException;
import java.util.Arrays;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import org.apache.paimon.data.BinaryString;
import org.jspecify.annotations.Nullable;

/**
 * LIKE on UTF-8 bytes. It only ever goes back to the last {@code %}, so no pattern takes exponential time.
 *
 * @param pattern unsigned bytes and wildcards
 */
record Like(Term operand, int[] pattern) implements Term {
    private static final int ANY_TEXT = -1;
    private static final int ONE_CHARACTER = -2;

    static Like of(Term operand, String pattern, @Nullable String escape) {
        if (escape == null && pattern.contains("\\")) {
            throw new UsageException("databases differ on a backslash in a LIKE pattern;"
                    + " add ESCAPE '\\' if it escapes the next character, or ESCAPE '' if it stands for itself");
        }
        if (escape != null && escape.codePointCount(0, escape.length()) > 1) {
            throw new UsageException("ESCAPE takes one character");
        }
        IntStream.Builder compiled = IntStream.builder();
        for (PrimitiveIterator.OfInt characters = pattern.codePoints().iterator(); characters.hasNext(); ) {
            String character = Character.toString(characters.nextInt());
            if (character.equals(escape)) {
                if (!characters.hasNext()) {
                    throw new UsageException("a LIKE pattern ends with its escape character");
                }
                addBytes(Character.toString(characters.nextInt()), compiled);
            } else if (character.equals("%")) {
                compiled.add(ANY_TEXT);
            } else if (character.equals("_")) {
                compiled.add(ONE_CHARACTER);
            } else {
                addBytes(character, compiled);
            }
        }
        return new Like(operand, compiled.build().toArray());
    }

    @Override
    public @Nullable Object value(Row row) {
        return operand.value(row) instanceof BinaryString text ? matches(text) : null;
    }

    @Override
    public List<Term> operands() {
        return List.of(operand);
    }

    @Override
    public String toString() {
        return "LIKE(" + operand + ", " + Arrays.toString(pattern) + ")";
    }

    private boolean matches(BinaryString text) {
        int at = 0;
        int next = 0;
        int afterWildcard = -1;
        int wildcardEnd = 0;
        while (at < text.getSizeInBytes() && afterWildcard < pattern.length) {
            int wanted = next < pattern.length ? pattern[next++] : Integer.MAX_VALUE;
            if (wanted == ANY_TEXT) {
                afterWildcard = next;
                wildcardEnd = at;
            } else if (wanted == ONE_CHARACTER) {
                at = nextCharacter(text, at);
            } else if (wanted == Byte.toUnsignedInt(text.byteAt(at))) {
                at++;
            } else if (afterWildcard < 0) {
                return false;
            } else {
                wildcardEnd = nextCharacter(text, wildcardEnd);
                at = wildcardEnd;
                next = afterWildcard;
            }
        }
        while (next < pattern.length && pattern[next] == ANY_TEXT) {
            next++;
        }
        return next == pattern.length;
    }

    private static int nextCharacter(BinaryString text, int at) {
        int next = at + 1;
        while (next < text.getSizeInBytes() && (text.byteAt(next) & 0xC0) == 0x80) {
            next++;
        }
        return next;
    }

    private static void addBytes(String character, IntStream.Builder pattern) {
        for (byte part : character.getBytes(UTF_8)) {
            pattern.add(Byte.toUnsignedInt(part));
        }
    }
}
