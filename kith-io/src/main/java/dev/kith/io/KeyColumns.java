package dev.kith.io;

import dev.kith.Vectors;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Recognises key columns, which identify rows and are not features. */
final class KeyColumns {
    private static final Set<String> KEY_NAMES =
            Set.of("id", "uuid", "guid", "index", "idx", "level_0", "rowid", "rownames", "userid", "customerid");
    private static final String WORD_BREAKS = "_-. ";
    private static final int MIN_ROWS_FROM_ZERO = 5;
    private static final int MIN_ROWS = 20;
    private static final int FIRST_YEAR = 1800;
    private static final int LAST_YEAR = 2100;

    private KeyColumns() {}

    /** The column headed "id", or else a column of row names. */
    static @Nullable Column findId(Table table, Set<Column> ignored) {
        for (Column column : table.columns()) {
            if (column.field.name().equalsIgnoreCase("id") && !ignored.contains(column)) {
                return column;
            }
        }
        // The levels of an index name a row only together.
        List<Column> rowNames = table.columns().stream()
                .filter(column -> column.field.rowNames())
                .toList();
        return rowNames.size() == 1 && !ignored.contains(rowNames.getFirst()) ? rowNames.getFirst() : null;
    }

    /** Whether the header is that of a key, such as "customer_id", "PassengerId" or "Unnamed: 0". */
    static boolean isKey(Column column) {
        String header = column.field.name();
        String name = header.toLowerCase(Locale.ROOT);
        if (column.field.rowNames() || KEY_NAMES.contains(name)) {
            return true;
        }
        int length = name.length();
        if (length > 2 && name.endsWith("id")) {
            boolean camelCase = header.charAt(header.length() - 2) == 'I'
                    && Character.isLowerCase(header.charAt(header.length() - 3));
            return camelCase || WORD_BREAKS.indexOf(name.charAt(length - 3)) >= 0;
        }
        return (length > 3 && name.startsWith("id") && WORD_BREAKS.indexOf(name.charAt(2)) >= 0)
                || name.startsWith("unnamed: 0")
                || name.startsWith("__index_level_");
    }

    /** Whether a text column has so many distinct cells that they are names, not categories. */
    static boolean holdsNames(Column column) {
        Categories categories = column.categories();
        long filled = Arrays.stream(categories.codes())
                .filter(code -> code != Categories.MISSING)
                .count();
        int distinct = categories.names().size();
        return filled < MIN_ROWS ? distinct == filled && filled >= MIN_ROWS_FROM_ZERO : distinct > filled / 2;
    }

    /** Those of the columns that go up by one from each row to the next. Years are a measurement. */
    static Set<Column> counters(Table table, List<Column> columns) {
        List<Column> numeric = columns.stream()
                .filter(column -> column.kind() == Column.Kind.NUMBER)
                .toList();
        Set<Column> counters = new HashSet<>();
        if (numeric.isEmpty() || table.size() < MIN_ROWS_FROM_ZERO) {
            return counters;
        }
        Vectors head = table.numbers(Features.positions(numeric), MIN_ROWS_FROM_ZERO);
        for (int i = 0; i < numeric.size(); i++) {
            int dimension = i;
            double first = head.get(0, i);
            boolean year = first >= FIRST_YEAR && first <= LAST_YEAR;
            boolean plausible = first == 0 || first == 1 || (table.size() >= MIN_ROWS && first % 1 == 0 && !year);
            if (plausible && IntStream.range(0, head.size()).allMatch(row -> head.get(row, dimension) == first + row)) {
                double[] all = numeric.get(i).numbers();
                if (IntStream.range(0, all.length).allMatch(row -> all[row] == first + row)) {
                    counters.add(numeric.get(i));
                }
            }
        }
        return counters;
    }
}
