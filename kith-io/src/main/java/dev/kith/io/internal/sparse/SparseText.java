package dev.kith.io.internal.sparse;

import dev.kith.io.internal.cell.PlainNumbers;
import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.MessageText;
import java.util.ArrayList;
import java.util.List;

/** The words and numbers of the sparse text formats. */
public final class SparseText {
    private SparseText() {}

    /** The words of a line, up to a comment. */
    public static List<String> words(String line, char comment) {
        List<String> words = new ArrayList<>();
        int end = line.indexOf(comment) < 0 ? line.length() : line.indexOf(comment);
        for (int start = 0, at = 0; at <= end; at++) {
            if (at == end || line.charAt(at) <= ' ') {
                if (at > start) {
                    words.add(line.substring(start, at));
                }
                start = at + 1;
            }
        }
        return words;
    }

    static double number(String word) {
        double number = PlainNumbers.parse(word, '.');
        if (Double.isNaN(number) && !word.equalsIgnoreCase("nan")) {
            throw new BadCellException(MessageText.quote(word) + " is not a number");
        }
        return number;
    }

    static long count(String word) {
        double number = PlainNumbers.parse(word, PlainNumbers.NO_MARK);
        if (!(number >= 0 && number % 1 == 0)) {
            throw new BadCellException(MessageText.quote(word) + " is not a whole number from 0");
        }
        return (long) number;
    }
}
