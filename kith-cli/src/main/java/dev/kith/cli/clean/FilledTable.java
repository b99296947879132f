package dev.kith.cli.clean;

import dev.kith.Vectors;
import dev.kith.io.Column;
import dev.kith.io.Features;
import dev.kith.io.RowWriter;
import dev.kith.learn.Inputs;
import dev.kith.learn.Labels;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Writes a table as it was read, but for the cells that were filled. A vector without a name becomes a column for each number. */
final class FilledTable {
    /** A decimal comma, as opposed to one that groups thousands. */
    private static final Pattern DECIMAL_COMMA = Pattern.compile("[^,]*\\d,(\\d{1,2}|\\d{4,})(\\D.*)?");

    private static final int ROWS_TO_FIND_THE_MARK = 100;

    private final int size;
    private final List<String> header = new ArrayList<>();
    private final List<ObjIntConsumer<RowWriter>> cells = new ArrayList<>();

    FilledTable(Features features, Inputs given, Inputs filled) {
        this.size = given.size();
        Map<Column, Integer> starts = new HashMap<>();
        int dimension = 0;
        for (Column column : features.numeric()) {
            starts.put(column, dimension);
            dimension += column.width();
        }
        for (Column column : features.table().columns()) {
            Integer start = starts.get(column);
            int text = features.categorical().indexOf(column);
            if (start != null) {
                addNumbers(
                        column,
                        start,
                        given.numbers().orElseThrow(),
                        filled.numbers().orElseThrow(),
                        features.table().hasHeader());
            } else if (text >= 0) {
                addCategories(column, given.text(text), filled.text(text));
            } else {
                add(column.name(), (writer, row) -> writer.cell(column, row));
            }
        }
    }

    List<String> header() {
        return header;
    }

    void write(RowWriter writer) {
        writer.rows(size, (out, row) -> {
            for (ObjIntConsumer<RowWriter> cell : cells) {
                cell.accept(out, row);
            }
            out.endRow();
        });
    }

    private void addCategories(Column column, Labels<String> given, Labels<String> filled) {
        add(column.name(), (writer, row) -> {
            var _ = given.isMissing(row) && !filled.isMissing(row)
                    ? writer.text(filled.classes().get(filled.code(row)))
                    : writer.cell(column, row);
        });
    }

    private void addNumbers(Column column, int start, Vectors given, Vectors filled, boolean named) {
        if (column.width() > 1 && !named) {
            IntStream.range(start, start + column.width())
                    .forEach(at -> add(
                            Integer.toString(header.size() + 1), (writer, row) -> writer.number(filled.get(row, at))));
            return;
        }
        boolean comma = column.kind() == Column.Kind.NUMBER
                && IntStream.range(0, Math.min(size, ROWS_TO_FIND_THE_MARK))
                        .anyMatch(row -> DECIMAL_COMMA.matcher(column.text(row)).matches());
        add(column.name(), (writer, row) -> {
            double value = filled.get(row, start);
            if (!isChanged(given, filled, row, start, start + column.width())) {
                writer.cell(column, row);
            } else if (column.kind() == Column.Kind.VECTOR) {
                writer.text(Arrays.toString(Arrays.copyOfRange(filled.row(row), start, start + column.width())));
            } else if (column.kind() == Column.Kind.DATE) {
                writer.text(LocalDate.ofEpochDay(Math.round(value)).toString());
            } else {
                var _ = comma ? writer.text(Double.toString(value).replace('.', ',')) : writer.number(value);
            }
        });
    }

    private static boolean isChanged(Vectors given, Vectors filled, int row, int from, int to) {
        for (int at = from; at < to; at++) {
            if (Double.isNaN(given.get(row, at)) && !Double.isNaN(filled.get(row, at))) {
                return true;
            }
        }
        return false;
    }

    private void add(String name, ObjIntConsumer<RowWriter> cell) {
        header.add(name);
        cells.add(cell);
    }
}
