package dev.kith.io.internal.cell;

import dev.kith.io.internal.source.BadCellException;
import dev.kith.io.internal.source.MissingValues;
import java.nio.charset.StandardCharsets;

/** Parses a vector in one cell, as Python, numpy, R and PostgreSQL print it: [1, 2], [1. 2.], c(1, 2) or {1,2}. */
public final class VectorCells {
    private VectorCells() {}

    /** The count of numbers, or 0 if the cell is no vector. Bare numbers need a decimal point, unlike a telephone's. */
    public static int length(String cell) {
        boolean bracketed = cell.endsWith("]") || cell.endsWith(")") || cell.endsWith("}");
        if (!bracketed
                && (cell.indexOf('.') < 0
                        || (cell.indexOf(' ') < 0 && cell.indexOf(',') < 0 && cell.indexOf(';') < 0))) {
            return 0;
        }
        if (cell.indexOf('"') >= 0 && cell.indexOf('.') < 0) {
            return 0; // whole numbers in quotes are a list of codes
        }
        byte[] bytes = cell.getBytes(StandardCharsets.UTF_8);
        try {
            int length = scan(bytes, 0, bytes.length, new double[0], 0, 0);
            return bracketed || length > 1 ? length : 0;
        } catch (BadCellException _) {
            // Let reading say what is wrong with a vector that numpy has shortened, or that holds one stray word.
            return cell.startsWith("[")
                            && cell.length() > 2
                            && cell.chars().filter(Character::isDigit).count() * 3 > cell.length()
                    ? 1
                    : 0;
        }
    }

    /** Writes exactly {@code width} numbers. */
    public static void parse(byte[] bytes, int from, int to, double[] into, int at, int width) {
        int length = scan(bytes, from, to, into, at, width);
        if (length != width) {
            throw BadCellException.wrongLength(length, width);
        }
    }

    /** Writes at most {@code room} numbers, and counts them all. */
    private static int scan(byte[] bytes, int from, int to, double[] into, int at, int room) {
        int start = from + 1 < to && bytes[from] == 'c' && bytes[from + 1] == '(' ? from + 1 : from;
        int end = to;
        while (end - start >= 2 && closes(bytes[start], bytes[end - 1])) {
            start++;
            end--;
        }
        int count = 0;
        boolean expected = false;
        while (start < end) {
            if (bytes[start] == ',' || bytes[start] == ';') {
                if (expected || count == 0) {
                    throw new BadCellException("the vector has a gap after number " + count);
                }
                expected = true;
                start++;
            } else if (isSpace(bytes[start])) {
                start++;
            } else {
                int stop = start + 1;
                while (stop < end && bytes[stop] != ',' && bytes[stop] != ';' && !isSpace(bytes[stop])) {
                    stop++;
                }
                double number = number(bytes, start, stop);
                if (count < room) {
                    into[at + count] = number;
                }
                count++;
                expected = false;
                start = stop;
            }
        }
        return count;
    }

    private static double number(byte[] bytes, int from, int to) {
        double number = PlainNumbers.parse(bytes, from, to, '.');
        if (!Double.isNaN(number)) {
            return number;
        }
        int quote = to - from > 2 && bytes[from] == '"' && bytes[to - 1] == '"' ? 1 : 0;
        String word = new String(bytes, from + quote, to - from - 2 * quote, StandardCharsets.UTF_8);
        if (word.equals("...")) {
            throw new BadCellException(
                    "the vector was shortened with \"...\" when it was written; write it as a list instead");
        }
        // numpy 2 prints the items of a list as np.float32(0.5).
        boolean wrapped = word.startsWith("np.") && word.endsWith(")");
        number = FormattedNumbers.parse(wrapped ? word.substring(word.indexOf('(') + 1, word.length() - 1) : word, '.');
        if (Double.isNaN(number) && !MissingValues.USUAL.isNumber(word)) {
            throw BadCellException.notA("number", word);
        }
        return number;
    }

    private static boolean closes(byte open, byte close) {
        return (open == '[' && close == ']') || (open == '(' && close == ')') || (open == '{' && close == '}');
    }

    private static boolean isSpace(byte character) {
        return character >= 0 && character <= ' ';
    }
}
