package dev.kith.benchmarks.approximate;

import dev.kith.benchmarks.frame.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The figures of the approximate suite, and their tables: a row for each data set, a column for each contender. */
final class Results {
    static final String HNSWLIB = "hnswlib";
    static final String SYMPHONY = "SymphonyQG";
    static final List<String> NATIVE_PEERS = List.of(HNSWLIB, SYMPHONY, "FastScan");

    /** One contender on one set: the recall that it reached for a goal, and its queries a second there. */
    record Point(String set, String contender, Goal goal, double recall, double batch, double single) {}

    private final List<Point> points = new ArrayList<>();
    private final Map<String, Map<String, Double>> builds = new LinkedHashMap<>();
    private final Map<String, Map<String, Double>> megabytes = new LinkedHashMap<>();

    void add(Point point) {
        points.add(point);
    }

    void addBuild(String set, String contender, double seconds) {
        put(builds, set, contender, seconds);
    }

    void addBytes(String set, String contender, double bytes) {
        put(megabytes, set, contender, bytes / 1e6);
    }

    List<Point> points() {
        return points;
    }

    void print() {
        for (Goal goal : Goal.ALL) {
            String title = "Recall %s, %s: the native peers' queries a second on one thread, and multiples of the best";
            print(title.formatted(goal, "one query per call"), rates(goal, Point::single), NATIVE_PEERS, Table::ratio);
            print(title.formatted(goal, "batch"), rates(goal, Point::batch), NATIVE_PEERS, Table::ratio);
        }
        print(
                "Recall " + Goal.USUAL + ", one query per call, beside hnswlib",
                rates(Goal.USUAL, Point::single),
                List.of(HNSWLIB),
                Table::ratio);
        print(
                "Build on all cores: hnswlib's seconds, and how many times faster the others are",
                builds,
                List.of(HNSWLIB),
                (seconds, base) -> Table.ratio(base, seconds));
        print(
                "Megabytes of SymphonyQG with its rows, and multiples of that",
                megabytes,
                List.of(SYMPHONY),
                Table::ratio);
    }

    private static void put(Map<String, Map<String, Double>> figures, String set, String contender, double figure) {
        figures.computeIfAbsent(set, _ -> new LinkedHashMap<>()).put(contender, figure);
    }

    private Map<String, Map<String, Double>> rates(Goal goal, ToDoubleFunction<Point> rate) {
        Map<String, Map<String, Double>> rates = new LinkedHashMap<>();
        points.stream()
                .filter(point -> point.goal.equals(goal))
                .forEach(point -> put(rates, point.set, point.contender, rate.applyAsDouble(point)));
        return rates;
    }

    /** Shows the figures of the baselines, and compares the others with the highest of those. */
    private static void print(
            String title,
            Map<String, Map<String, Double>> figures,
            List<String> baselines,
            BiFunction<Double, Double, Object> comparison) {
        List<String> contenders = figures.values().stream()
                .flatMap(row -> row.keySet().stream())
                .distinct()
                .toList();
        Table table = new Table(
                title, Stream.concat(Stream.of("data set"), contenders.stream()).toArray(String[]::new));
        figures.forEach((set, row) -> {
            double base = baselines.stream()
                    .map(row::get)
                    .filter(Objects::nonNull)
                    .max(Double::compare)
                    .orElse(Double.NaN);
            Function<String, Object> cell = name -> {
                Double figure = row.get(name);
                return figure == null
                        ? ""
                        : baselines.contains(name) || Double.isNaN(base) ? figure : comparison.apply(figure, base);
            };
            table.row(
                    Stream.concat(Stream.of(set), contenders.stream().map(cell)).toArray());
        });
        table.print();
    }
}
