package dev.kith.cli.search;

import dev.kith.cli.catalog.Catalog;
import dev.kith.cli.catalog.RowCells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongPredicate;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** One {@code --where}: a column that must, or must not, hold a value. */
record Condition(String column, boolean equal, String value) {
    static final class Converter implements ITypeConverter<Condition> {
        @Override
        public Condition convert(String text) {
            int sign = text.indexOf('=');
            if (sign < 1 || text.charAt(sign - 1) == '<' || text.charAt(sign - 1) == '>') {
                throw new TypeConversionException("write COLUMN=VALUE or COLUMN!=VALUE, not '" + text + "'");
            }
            boolean equal = text.charAt(sign - 1) != '!';
            String column = text.substring(0, equal ? sign : sign - 1);
            return new Condition(column.strip(), equal, text.substring(sign + 1).strip());
        }
    }

    /** The ids, in ascending order, that pass. Values that one column must equal are alternatives. */
    static long[] passing(List<Condition> conditions, Catalog catalog, long[] ids) {
        Map<String, LongPredicate> choices = new LinkedHashMap<>();
        List<LongPredicate> tests = new ArrayList<>();
        for (Condition condition : conditions) {
            LongPredicate holds = condition.holds(catalog.column(condition.column));
            if (condition.equal) {
                choices.merge(condition.column.toLowerCase(Locale.ROOT), holds, LongPredicate::or);
            } else {
                tests.add(holds.negate());
            }
        }
        tests.addAll(choices.values());
        return Arrays.stream(ids)
                .filter(tests.stream().reduce(_ -> true, LongPredicate::and))
                .toArray();
    }

    /** A quick test for membership of sorted ids. */
    static LongPredicate among(long[] ids) {
        if (ids.length > 0 && (ids[0] < 0 || ids[ids.length - 1] > Integer.MAX_VALUE)) {
            return id -> Arrays.binarySearch(ids, id) >= 0;
        }
        BitSet bits = new BitSet();
        for (long id : ids) {
            bits.set((int) id);
        }
        return id -> id >= 0 && id <= Integer.MAX_VALUE && bits.get((int) id);
    }

    private LongPredicate holds(RowCells cells) {
        String wanted = cells.isNumeric() ? trimmed(value) : value;
        return id -> wanted.equals(cells.isNumeric() ? trimmed(cells.text(id)) : cells.text(id));
    }

    /** Drops the zeros that end a decimal, since pandas writes the year 2020 as 2020.0 beside a missing one. */
    private static String trimmed(String number) {
        int point = number.indexOf('.');
        int end = number.length();
        if (point < 0 || number.indexOf('e') >= 0 || number.indexOf('E') >= 0) {
            return number;
        }
        while (number.charAt(end - 1) == '0') {
            end--;
        }
        return number.substring(0, end == point + 1 ? point : end);
    }
}
