package dev.kith.io;

import dev.kith.io.internal.source.MessageText;
import dev.kith.io.note.Remedy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Finds latitude and longitude by their usual names. */
final class CoordinateColumns {
    private static final Set<String> LATITUDE = Set.of("lat", "latitude", "decimallatitude");
    private static final Set<String> LONGITUDE = Set.of("lon", "lng", "long", "longitude", "decimallongitude");

    private CoordinateColumns() {}

    /** The one latitude and the one longitude among some columns, or nothing if their names do not show them. */
    static List<Column> byName(List<Column> numeric) {
        List<Column> latitudes = named(numeric, LATITUDE);
        List<Column> longitudes = named(numeric, LONGITUDE);
        return latitudes.size() == 1 && longitudes.size() == 1 && !latitudes.equals(longitudes)
                ? List.of(latitudes.getFirst(), longitudes.getFirst())
                : List.of();
    }

    /** Latitude and then longitude. Two columns with neither name are taken in their order, but x is a longitude. */
    static List<Column> choose(Table table, List<Column> numeric) {
        List<Column> pair = byName(numeric);
        if (!pair.isEmpty()) {
            return pair;
        }
        if (Features.dimensions(numeric) != 2) {
            throw table.refuse(
                    "cannot tell which of " + MessageText.list(numeric) + " are the latitude and the longitude",
                    Remedy.COORDINATES);
        }
        boolean swapped = named(numeric, LONGITUDE).equals(List.of(numeric.getFirst()))
                || named(numeric, LATITUDE).equals(List.of(numeric.getLast()))
                || (numeric.getFirst().name().equalsIgnoreCase("x")
                        && numeric.getLast().name().equalsIgnoreCase("y"));
        return swapped ? numeric.reversed() : numeric;
    }

    /** The one column that is the same coordinate as {@code name} under another spelling, as "lng" is to "longitude". */
    static Optional<Column> synonym(Table table, String name) {
        String spelling = name.toLowerCase(Locale.ROOT);
        Set<String> spellings = LATITUDE.contains(spelling) ? LATITUDE : LONGITUDE;
        List<Column> columns = spellings.contains(spelling) ? named(table.columns(), spellings) : List.of();
        return columns.size() == 1 ? Optional.of(columns.getFirst()) : Optional.empty();
    }

    /** The columns with one of the spellings as their whole name or, failing that, as a word of it. */
    private static List<Column> named(List<Column> columns, Set<String> spellings) {
        List<Column> whole = new ArrayList<>();
        List<Column> part = new ArrayList<>();
        for (Column column : columns) {
            if (spellings.contains(column.name().toLowerCase(Locale.ROOT))) {
                whole.add(column);
            }
        }
        for (Column column : whole.isEmpty() ? columns : List.<Column>of()) {
            String[] words = column.name().split("[^A-Za-z]+|(?<=[a-z])(?=[A-Z])", -1);
            if (Arrays.stream(words).anyMatch(word -> spellings.contains(word.toLowerCase(Locale.ROOT)))) {
                part.add(column);
            }
        }
        return whole.isEmpty() ? part : whole;
    }
}
