package dev.kith.io.internal.write;

import dev.kith.io.internal.cell.FormulaEscapes;
import java.util.List;

/** RFC 4180's CSV with line feeds, or the same with tabs. */
public record DelimitedFormat(List<String> header, char separator) implements TextFormat {
    @Override
    public String opening() {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < header.size(); column++) {
            startCell(line, column, true);
            text(line, header.get(column));
        }
        endRow(line);
        return line.toString();
    }

    @Override
    public void startCell(StringBuilder out, int column, boolean firstRow) {
        if (column > 0) {
            out.append(separator);
        }
    }

    @Override
    public void text(StringBuilder out, String value) {
        String text = FormulaEscapes.escape(value);
        if (text.isEmpty()) {
            missing(out);
        } else if (needsQuotes(text)) {
            out.append('"').append(text.replace("\"", "\"\"")).append('"');
        } else {
            out.append(text);
        }
    }

    @Override
    public void missing(StringBuilder out) {
        out.append(header.size() == 1 ? "\"\"" : ""); // an empty line would be no row
    }

    @Override
    public void endRow(StringBuilder out) {
        out.append('\n');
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
