package dev.kith.io.write;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.kith.io.Column;
import dev.kith.io.RowWriter;
import dev.kith.io.cell.Missing;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;

/** Writes a JSON array of objects, one on each line. */
public final class JsonWriter extends TextWriter {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

    private final String[] keys;
    private boolean started;

    public JsonWriter(OutputStream out, List<String> header) {
        super(out, header.size());
        keys = new String[width];
        for (int column = 0; column < width; column++) {
            keys[column] = quote(header.get(column), new StringBuilder(column == 0 ? "{" : ","))
                    .append(':')
                    .toString();
        }
        buffer.append('[');
    }

    @Override
    public RowWriter number(double value) {
        if (Double.isNaN(value)) {
            return missing();
        }
        if (Double.isFinite(value)) {
            nextCell().append(value);
        } else {
            nextCell().append(value < 0 ? "-1e999" : "1e999"); // JSON has no infinity, but parsers round this to it
        }
        return this;
    }

    @Override
    public RowWriter text(String value) {
        quote(value, nextCell());
        return this;
    }

    @Override
    public RowWriter numeral(String typed) {
        if (NUMBER.matcher(typed).matches()) {
            nextCell().append(typed);
            return this;
        }
        return Missing.isNumber(typed) ? missing() : text(typed);
    }

    @Override
    public RowWriter cell(Column column, int row) {
        if (column.kind() == Column.Kind.NUMBER) {
            return numeral(column.text(row));
        }
        return column.kind() != Column.Kind.TEXT && column.isMissing(row) ? missing() : text(column.text(row));
    }

    @Override
    public RowWriter missing() {
        nextCell().append("null");
        return this;
    }

    @Override
    public void finish() {
        buffer.append(started ? "\n]\n" : "]\n");
        flush();
    }

    @Override
    void startCell(int column) {
        if (column == 0) {
            buffer.append(started ? ",\n" : "\n");
            started = true;
        }
        buffer.append(keys[column]);
    }

    @Override
    void closeRow() {
        buffer.append('}');
    }

    private static StringBuilder quote(String text, StringBuilder into) {
        JsonStringEncoder.getInstance().quoteAsString(text, into.append('"'));
        return into.append('"');
    }
}
