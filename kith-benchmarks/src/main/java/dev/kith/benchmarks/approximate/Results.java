package dev.kith.benchmarks.approximate;

import static dev.kith.benchmarks.frame.Table.ratio;

import dev.kith.benchmarks.frame.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The figures of the approximate suite, and their tables: a row for each data set, a column for each contender. */
final class Results {
    static final String BASELINE = "hnswlib";

    /** One contender on one set: the recall that it reached for a target, and its queries a second there. */
    record Point(String set, String contender, double target, double recall, double batch, double single) {}

    private final List<Point> points = new ArrayList<>();
    private final Map<String, Map<String, Double>> builds = new LinkedHashMap<>();

    void add(Point point) {
        points.add(point);
    }

    void addBuild(String set, String contender, double seconds) {
        builds.computeIfAbsent(set, _ -> new LinkedHashMap<>()).put(contender, seconds);
    }

    List<Point> points() {
        return points;
    }

    void print() {
        for (double target : Sweep.RECALLS) {
            String title = "Recall %.2f, %s: hnswlib's queries a second on one thread, and multiples of that";
            print(title.formatted(target, "batch"), rates(target, Point::batch), (rate, base) -> ratio(rate, base));
            print(title.formatted(target, "single"), rates(target, Point::single), (rate, base) -> ratio(rate, base));
        }
        print(
                "Build on all cores: hnswlib's seconds, and how many times faster the others are",
                builds,
                (seconds, base) -> ratio(base, seconds));
    }

    private Map<String, Map<String, Double>> rates(double target, ToDoubleFunction<Point> rate) {
        Map<String, Map<String, Double>> rates = new LinkedHashMap<>();
        for (Point point : points) {
            if (point.target == target) {
                rates.computeIfAbsent(point.set, _ -> new LinkedHashMap<>())
                        .put(point.contender, rate.applyAsDouble(point));
            }
        }
        return rates;
    }

    private static void print(
            String title, Map<String, Map<String, Double>> figures, BiFunction<Double, Double, Object> comparison) {
        List<String> contenders = figures.values().stream()
                .flatMap(row -> row.keySet().stream())
                .distinct()
                .toList();
        Table table = new Table(
                title, Stream.concat(Stream.of("data set"), contenders.stream()).toArray(String[]::new));
        figures.forEach((set, row) -> {
            double base = row.getOrDefault(BASELINE, Double.NaN);
            Function<String, Object> cell = name ->
                    name.equals(BASELINE) ? base : row.containsKey(name) ? comparison.apply(row.get(name), base) : "";
            table.row(
                    Stream.concat(Stream.of(set), contenders.stream().map(cell)).toArray());
        });
        table.print();
    }
}
