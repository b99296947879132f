package dev.kith.io.internal.sheet;

import dev.kith.io.internal.source.BadCellException;

/** Splits one line of ARFF into words, which may be in either kind of quotes. A percent sign starts a comment. */
final class ArffTokens {
    private final String line;
    private int at;

    ArffTokens(String line) {
        this.line = line;
    }

    boolean atEnd() {
        while (at < line.length() && line.charAt(at) <= ' ') {
            at++;
        }
        return at == line.length() || line.charAt(at) == '%';
    }

    /** Passes a character, if that comes next. */
    boolean skip(char character) {
        boolean found = !atEnd() && line.charAt(at) == character;
        at += found ? 1 : 0;
        return found;
    }

    /** A word, or "" for the bare question mark of a missing value. */
    String value() {
        return skip('?') ? "" : word();
    }

    String word() {
        if (skip('\'') || skip('"')) {
            return quoted(line.charAt(at - 1));
        }
        int start = at;
        while (at < line.length() && line.charAt(at) > ' ' && ",{}%".indexOf(line.charAt(at)) < 0) {
            at++;
        }
        if (at == start) {
            throw new BadCellException("a value is missing at character " + (at + 1));
        }
        return line.substring(start, at);
    }

    private String quoted(char quote) {
        StringBuilder word = new StringBuilder();
        while (at < line.length()) {
            char character = line.charAt(at++);
            if (character == quote) {
                return word.toString();
            }
            if (character == '\\' && at < line.length()) {
                char escaped = line.charAt(at++);
                character = escaped == 't' ? '\t' : escaped == 'n' ? '\n' : escaped == 'r' ? '\r' : escaped;
            }
            word.append(character);
        }
        throw new BadCellException("a quote is not closed");
    }
}
