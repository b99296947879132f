package dev.kith.cli.search;

import dev.kith.Metric;
import dev.kith.MixedTable;
import dev.kith.Vectors;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.frame.UsageException;
import dev.kith.io.Layout;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Points as they are typed after {@code --point}. */
final class TypedPoints {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

    private TypedPoints() {}

    /** Reads points for a table, whose coordinates have the given names. */
    static Vectors parse(List<String> typed, Layout layout, Metric metric, Supplier<List<String>> names) {
        double[][] points = new double[typed.size()][];
        for (int row = 0; row < points.length; row++) {
            String text =
                    typed.get(row).replaceAll("^\\s*[\\[(]|[\\])]\\s*$", "").strip();
            boolean isMixed = metric.isGower() && !names.get().isEmpty();
            boolean takesHashes = !text.isEmpty() && (metric.equals(Metric.HAMMING) || metric.equals(Metric.JACCARD));
            Optional<Vectors> hash = takesHashes ? layout.hash(text) : Optional.empty();
            points[row] = hash.map(bits -> bits.row(0))
                    .orElseGet(() -> isMixed ? cells(text, metric, names.get()) : numbers(text, layout));
        }
        return Vectors.of(points);
    }

    /** Takes numbers between commas, semicolons or spaces, as Python and JSON print them. */
    private static double[] numbers(String text, Layout layout) {
        UsageException.require(
                !(text.contains(";") && text.contains(",")), "--point takes decimal points, as in 48.86,2.35");
        double[] point = Arrays.stream(text.split("\\s*[,;]\\s*|\\s+", -1))
                .mapToDouble(TypedPoints::number)
                .toArray();
        if (point.length != layout.dimensions() && layout.dimensions() != 0) {
            throw new IllegalArgumentException("--point has " + Numbers.count(point.length, "number")
                    + ", but the data has " + Numbers.count(layout.dimensions(), "feature") + ": " + layout);
        }
        return point;
    }

    /** Takes numbers and categories between commas. An empty cell is missing. */
    private static double[] cells(String text, Metric metric, List<String> names) {
        String[] cells = text.split("\\s*,\\s*", -1);
        if (cells.length != names.size()) {
            throw new IllegalArgumentException("--point has " + Numbers.count(cells.length, "cell")
                    + ", but the data has " + Numbers.count(names.size(), "feature") + ": " + String.join(", ", names));
        }
        double[] point = new double[cells.length];
        Arrays.setAll(
                point,
                i -> cells[i].isEmpty()
                        ? Double.NaN
                        : metric.isCategorical(i) ? MixedTable.code(GowerPoints.category(cells[i])) : number(cells[i]));
        return point;
    }

    private static double number(String text) {
        UsageException.require(
                DECIMAL.matcher(text).matches(), "--point takes numbers, as in 3,4,5, but '" + text + "' is not one");
        return Double.parseDouble(text);
    }
}
