package dev.kith.io.internal.cell;

/**
 * Keeps a spreadsheet from running text as a formula, by an apostrophe in front. Text that already looks escaped gets
 * another, so that reading always undoes writing.
 */
public final class FormulaEscapes {
    private static final String STARTS = "=+-@\t\r";

    private FormulaEscapes() {}

    public static String escape(String text) {
        return looksLikeFormula(text) && !PlainNumbers.isNumber(text) ? "'" + text : text;
    }

    public static String unescape(String cell) {
        return cell.startsWith("'") && looksLikeFormula(cell) ? cell.substring(1) : cell;
    }

    private static boolean looksLikeFormula(String text) {
        int first = 0;
        while (first < text.length() && (text.charAt(first) == '\'' || text.charAt(first) == ' ')) {
            first++;
        }
        return first < text.length() && STARTS.indexOf(text.charAt(first)) >= 0;
    }
}
