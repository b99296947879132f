package dev.kith.io.internal.delimited;

import dev.kith.io.internal.cell.FormulaEscapes;
import java.io.IOException;
import java.io.Writer;

/** Writes the cells of a typed format as CSV, so that one reader finds their header and their kinds. */
public final class ConvertedText {
    static final Dialect DIALECT = new Dialect((byte) ',', Dialect.Syntax.CONVERTED, false);

    private final Writer out;
    private long line = 1;
    private int cells;

    public ConvertedText(Writer out) {
        this.out = out;
    }

    /** Adds empty lines up to a row's line in the original, so that messages name that. */
    public void startRow(long number) throws IOException {
        for (; line < number; line++) {
            out.write('\n');
        }
    }

    /** Writes a number or a date, or with "" a missing value. */
    public void bare(String value) throws IOException {
        if (cells++ > 0) {
            out.write(',');
        }
        out.write(value);
    }

    public void string(String value) throws IOException {
        bare('"' + FormulaEscapes.escape(value).replace("\"", "\"\"") + '"');
        line += value.chars().filter(character -> character == '\n').count();
    }

    /** Ends a row, with empty cells up to a width. */
    public void endRow(int width) throws IOException {
        while (cells < width) {
            bare("");
        }
        out.write('\n');
        line++;
        cells = 0;
    }
}
