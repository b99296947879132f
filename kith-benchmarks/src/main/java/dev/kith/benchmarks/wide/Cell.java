package dev.kith.benchmarks.wide;

import static java.lang.Integer.parseInt;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.Metric;
import dev.kith.Precision;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** One line of {@code cells.txt}: an input, and what is asked of it. */
record Cell(
        int rows,
        int dimensions,
        Precision precision,
        Shape shape,
        Metric metric,
        int queries,
        Ask ask,
        int n,
        int threads) {

    static List<Cell> all() throws IOException {
        try (InputStream text = Objects.requireNonNull(Cell.class.getResourceAsStream("cells.txt"))) {
            return new String(text.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> parse(line.toUpperCase(Locale.ROOT).split(" +", -1)))
                    .toList();
        }
    }

    private static Cell parse(String[] words) {
        return new Cell(
                parseInt(words[0]),
                parseInt(words[1]),
                Precision.valueOf(words[2]),
                Shape.valueOf(words[3]),
                Metric.parse(words[4]),
                parseInt(words[5]),
                Ask.valueOf(words[6]),
                parseInt(words[7]),
                parseInt(words[8]));
    }

    /** The same work on a small input, to warm the JIT. */
    Cell miniature() {
        return new Cell(
                Math.min(rows, 3000), dimensions, precision, shape, metric, Math.min(queries, 100), ask, n, threads);
    }

    /** The label that tables show and {@code --only} matches. */
    @Override
    public String toString() {
        return "%dx%d %s %s, %s, %s %d%s"
                .formatted(
                        rows,
                        dimensions,
                        precision,
                        shape,
                        metric,
                        ask,
                        n,
                        threads > 1 ? ", " + threads + " threads" : "")
                .toLowerCase(Locale.ROOT);
    }
}
