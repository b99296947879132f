package dev.kith.io.write;

import dev.kith.io.RowWriter;
import dev.kith.io.cell.Formulas;
import java.io.OutputStream;
import java.util.List;

/** Writes RFC 4180's CSV, with line feeds. */
public final class CsvWriter extends TextWriter {
    public CsvWriter(OutputStream out, List<String> header) {
        super(out, header.size());
        for (String name : header) {
            text(name);
        }
        endRow();
    }

    @Override
    public RowWriter number(double value) {
        if (Double.isNaN(value)) {
            return missing();
        }
        nextCell().append(value);
        return this;
    }

    @Override
    public RowWriter text(String value) {
        String text = Formulas.escape(value);
        if (text.isEmpty()) {
            return missing();
        }
        if (needsQuotes(text)) {
            nextCell().append('"').append(text.replace("\"", "\"\"")).append('"');
        } else {
            nextCell().append(text);
        }
        return this;
    }

    @Override
    public RowWriter missing() {
        nextCell().append(width == 1 ? "\"\"" : ""); // an empty line would be no row
        return this;
    }

    @Override
    public void finish() {
        flush();
    }

    @Override
    void startCell(int column) {
        if (column > 0) {
            buffer.append(',');
        }
    }

    @Override
    void closeRow() {
        buffer.append('\n');
    }

    /** Other separators count too, or a spreadsheet that splits at them would find a formula in mid-cell. */
    private static boolean needsQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character < ' ' || character == '"' || character == ',' || character == ';' || character == '|') {
                return true;
            }
        }
        return text.startsWith(" ") || text.endsWith(" ") || text.startsWith("#");
    }
}
