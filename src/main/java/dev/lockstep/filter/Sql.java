package dev.lockstep.filter;

import dev.lockstep.model.UsageException;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.TokenMgrException;

/** Parses the text of a filter. It calls the parser itself, because JSqlParser's shortcuts start threads. */
final class Sql {
    private static final int MAX_LENGTH = 100_000;
    private static final int MAX_DEPTH = 32;

    private static final Set<String> KEYWORDS = Set.of(
            "and", "or", "not", "in", "between", "like", "escape", "is", "null", "true", "false", "distinct", "from");

    /** A string, a quoted name, a comment, a number, or a word that is no function and no literal's type. */
    private static final Pattern PIECE = Pattern.compile(
            "'[^']*'|\"[^\"]*\"|`[^`]*`|--[^\\n]*|/\\*.*?\\*/|\\d[\\w.]*|\\w++(?=\\s*[('])|(\\w+)|[()]",
            Pattern.UNICODE_CHARACTER_CLASS | Pattern.DOTALL);

    private Sql() {}

    static Expression parse(String where) {
        if (where.isBlank()) {
            throw new UsageException("the condition is empty");
        }
        if (where.length() > MAX_LENGTH) {
            throw new UsageException("the condition has more than " + MAX_LENGTH + " characters");
        }
        requireShallow(where);
        try {
            CCJSqlParser parser = new CCJSqlParser(PIECE.matcher(where).replaceAll(Sql::quoteName))
                    .withAllowComplexParsing(false)
                    .withBackslashEscapeCharacter(false);
            Expression expression = parser.Expression();
            Token rest = parser.getNextToken();
            if (rest.kind != CCJSqlParserConstants.EOF) {
                throw unexpected(rest);
            }
            return expression;
        } catch (ParseException e) {
            throw e.currentToken == null
                    ? new UsageException("the condition is not SQL", e)
                    : unexpected(e.currentToken.next);
        } catch (TokenMgrException e) {
            throw new UsageException("a quote is not closed, or a character has no meaning in SQL", e);
        }
    }

    /** Quoting lets a column be called {@code date} or {@code order}, or be written in any script. */
    private static String quoteName(MatchResult piece) {
        String word = piece.group(1);
        boolean isName = word != null && !KEYWORDS.contains(word.toLowerCase(Locale.ROOT));
        return Matcher.quoteReplacement(isName ? '"' + word + '"' : piece.group());
    }

    private static void requireShallow(String where) {
        int depth = 0;
        for (Matcher piece = PIECE.matcher(where); piece.find(); ) {
            if (piece.group().equals(")")) {
                depth--;
            } else if (piece.group().equals("(") && ++depth > MAX_DEPTH) {
                throw new UsageException("the condition has more than " + MAX_DEPTH + " levels of parentheses");
            }
        }
    }

    private static UsageException unexpected(Token token) {
        return new UsageException(
                token.kind == CCJSqlParserConstants.EOF
                        ? "the condition ends too early"
                        : "the condition cannot be read from " + token.image + " on");
    }
}
