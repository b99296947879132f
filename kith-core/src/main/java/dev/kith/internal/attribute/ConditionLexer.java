package dev.kith.internal.attribute;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The words, names and values in the text of a filter. Its errors say what was expected, and where. */
final class ConditionLexer {
    static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_.]*+");

    private static final String WORD_END = "(?![\\p{L}\\p{N}_.])";
    private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T[-+:.\\dZ]++)?+" + WORD_END);
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?+(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?\\d++)?+" + WORD_END);
    private static final int MAX_SHOWN = 20;

    private final String text;
    private int at;

    ConditionLexer(String text) {
        this.text = text;
    }

    /** Takes a sign, or a whole word in any letter case, if it comes next. */
    boolean accept(String token) {
        skipSpace();
        int end = at + token.length();
        boolean isNext = text.regionMatches(true, at, token, 0, token.length())
                && (!Character.isLetter(token.charAt(0)) || endOf(NAME) == end);
        at = isNext ? end : at;
        return isNext;
    }

    void expect(String token) {
        if (!accept(token)) {
            throw error(token);
        }
    }

    void expectEnd() {
        skipSpace();
        if (at < text.length()) {
            throw error("and, or, or the end");
        }
    }

    String name() {
        String name = isQuote("\"`") ? quoted() : take(NAME);
        if (name == null) {
            throw error("the name of an attribute");
        }
        return name;
    }

    String text() {
        if (!isQuote("'\"")) {
            throw error("a text in quotes");
        }
        return quoted();
    }

    /** The readings of a value. There is one, but a date or time stands both for its text and for its instant. */
    List<Object> value() {
        if (accept("true")) {
            return List.of(true);
        }
        if (accept("false")) {
            return List.of(false);
        }
        boolean isInstant = accept("instant");
        int start = at;
        String word = isInstant || isQuote("'\"") ? text() : take(DATE);
        if (word == null) {
            return List.of(number());
        }
        Instant instant = isInstant || DATE.matcher(word).matches() ? instant(word) : null;
        if (instant == null && isInstant) {
            at = start;
            throw error("a time such as '2024-05-01T12:00:00Z'");
        }
        return instant == null ? List.of(word) : isInstant ? List.of(instant) : List.of(word, instant);
    }

    IllegalArgumentException error(String expected) {
        skipSpace();
        String rest = text.substring(at, Math.min(text.length(), at + MAX_SHOWN));
        return new IllegalArgumentException("the filter needs " + expected + " at character " + (at + 1) + ", but "
                + (rest.isEmpty() ? "ends there" : "has: " + rest));
    }

    private Object number() {
        int start = at;
        String digits = take(NUMBER);
        if (digits == null || Double.isInfinite(Double.parseDouble(digits))) {
            at = start;
            throw error("a number, true, false or a text in quotes");
        }
        try {
            return Long.valueOf(digits);
        } catch (NumberFormatException _) {
            return Double.valueOf(digits);
        }
    }

    /** A date alone is its midnight in UTC. A time needs its offset. */
    private static @Nullable Instant instant(String word) {
        try {
            return word.contains("T")
                    ? OffsetDateTime.parse(word).toInstant()
                    : LocalDate.parse(word).atStartOfDay().toInstant(ZoneOffset.UTC);
        } catch (DateTimeException _) {
            return null;
        }
    }

    /** Reads up to the closing quote. Within, the quote is written twice. */
    private String quoted() {
        char quote = text.charAt(at);
        StringBuilder content = new StringBuilder();
        for (int i = at + 1; i < text.length(); i++) {
            if (text.charAt(i) == quote && (++i == text.length() || text.charAt(i) != quote)) {
                at = i;
                return content.toString();
            }
            content.append(text.charAt(i));
        }
        throw error("a closing " + quote + " for the one");
    }

    private boolean isQuote(String quotes) {
        skipSpace();
        return at < text.length() && quotes.indexOf(text.charAt(at)) >= 0;
    }

    private @Nullable String take(Pattern pattern) {
        int end = endOf(pattern);
        if (end < 0) {
            return null;
        }
        String taken = text.substring(at, end);
        at = end;
        return taken;
    }

    private int endOf(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(at, text.length());
        return matcher.lookingAt() ? matcher.end() : -1;
    }

    private void skipSpace() {
        while (at < text.length()
                && (Character.isWhitespace(text.charAt(at)) || Character.isSpaceChar(text.charAt(at)))) {
            at++;
        }
    }
}
