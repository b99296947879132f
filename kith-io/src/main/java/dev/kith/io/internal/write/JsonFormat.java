package dev.kith.io.internal.write;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.kith.io.internal.source.MissingValues;
import java.util.List;
import java.util.regex.Pattern;

/** One JSON object on each line: bare, as JSON Lines, or as the items of an array. */
public final class JsonFormat implements TextFormat {
    /** JSON's own syntax, which has no plus sign and no leading zeros. */
    static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

    private final String[] keys;
    private final boolean array;

    public JsonFormat(List<String> header, boolean array) {
        this.array = array;
        keys = new String[header.size()];
        for (int column = 0; column < keys.length; column++) {
            StringBuilder key = new StringBuilder(column == 0 ? "{" : ",");
            text(key, header.get(column));
            keys[column] = key.append(':').toString();
        }
    }

    @Override
    public String opening() {
        return array ? "[" : "";
    }

    @Override
    public void startCell(StringBuilder out, int column, boolean firstRow) {
        if (column == 0 && array) {
            out.append(firstRow ? "\n" : ",\n");
        }
        out.append(keys[column]);
    }

    @Override
    public void decimal(StringBuilder out, double value) {
        if (Double.isFinite(value)) {
            out.append(value);
        } else {
            out.append(value < 0 ? "-1e999" : "1e999"); // JSON has no infinity, but parsers round this to it
        }
    }

    @Override
    public void text(StringBuilder out, String value) {
        JsonStringEncoder.getInstance().quoteAsString(value, out.append('"'));
        out.append('"');
    }

    @Override
    public void numeral(StringBuilder out, String typed) {
        if (NUMBER.matcher(typed).matches()) {
            out.append(typed);
        } else if (MissingValues.USUAL.isNumber(typed)) {
            missing(out);
        } else {
            text(out, typed);
        }
    }

    @Override
    public void missing(StringBuilder out) {
        out.append("null");
    }

    @Override
    public void endRow(StringBuilder out) {
        out.append(array ? "}" : "}\n");
    }

    @Override
    public String closing(boolean anyRows) {
        return !array ? "" : anyRows ? "\n]\n" : "]\n";
    }

    @Override
    public boolean hasNulls() {
        return true;
    }
}
