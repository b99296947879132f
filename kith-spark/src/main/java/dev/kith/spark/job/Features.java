package dev.kith.spark.job;

import dev.kith.Metric;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;

/** Decides which columns of a table are its features. */
final class Features {
    private static final int SAMPLE_ROWS = 1_000;
    private static final Pattern KEY = Pattern.compile("(?i:(.*[_ .-])?id|unnamed: 0)|.*[a-z]I[dD]");
    private static final Pattern MISSING = Pattern.compile("(?i)#?n/?a|null|none|[-?]");
    private static final Pattern LATITUDE = Pattern.compile("(?i)(.*[_ .-])?lat(itude)?");

    private Features() {}

    /** The named columns; or else the one column of vectors; or else the numeric columns that are not keys. */
    static List<String> choose(Table table, List<String> named, Metric metric) {
        List<String> chosen = named.isEmpty() ? found(table) : named;
        if (!metric.equals(Metric.HAVERSINE) || chosen.size() != 2) {
            return chosen;
        }
        if (LATITUDE.matcher(chosen.getLast()).matches()) {
            return chosen.reversed();
        }
        if (named.isEmpty() && !LATITUDE.matcher(chosen.getFirst()).matches()) {
            throw new IllegalArgumentException(
                    table.path() + " has no column of latitudes; name it first in --columns");
        }
        return chosen;
    }

    static boolean isVector(DataType type) {
        return type.equals(SQLDataTypes.VectorType())
                || (type instanceof ArrayType array && array.elementType() instanceof NumericType);
    }

    private static List<String> found(Table table) {
        List<String> others = Stream.of(table.rows().columns())
                .filter(name -> !name.equals(table.id()) && !name.equals(table.group()) && !isKey(table, name))
                .toList();
        List<String> vectors =
                others.stream().filter(name -> isVector(table.type(name))).toList();
        if (vectors.size() > 1) {
            throw new IllegalArgumentException(
                    table.path() + " has vectors in " + String.join(" and ", vectors) + "; choose with --columns");
        }
        List<Row> sample = table.isText() ? table.rows().takeAsList(SAMPLE_ROWS) : List.of();
        List<String> features = vectors.isEmpty()
                ? others.stream()
                        .filter(name ->
                                table.isText() ? looksNumeric(sample, name) : table.type(name) instanceof NumericType)
                        .toList()
                : vectors;
        if (features.isEmpty()) {
            throw new IllegalArgumentException(table.path() + " has no columns of numbers");
        }
        return features;
    }

    /** Spark calls a column without a header _c0. Before others that have one, it is a row index. */
    private static boolean isKey(Table table, String name) {
        boolean isIndex = name.equals("_c0")
                && table.rows().columns().length > 2
                && !List.of(table.rows().columns()).contains("_c1");
        return isIndex || name.equals("__index_level_0__") || KEY.matcher(name).matches();
    }

    /** Half is enough, so that a bad cell is refused and does not hide its column. */
    private static boolean looksNumeric(List<Row> sample, String name) {
        List<String> cells = sample.stream()
                .map(row -> row.<String>getAs(name))
                .filter(cell -> cell != null && !MISSING.matcher(cell).matches())
                .toList();
        return (sample.isEmpty() || !cells.isEmpty())
                && 2 * cells.stream().filter(Csv::isNumber).count() >= cells.size();
    }
}
