package dev.kith.cli.compare;

import dev.kith.cli.frame.Numbers;
import dev.kith.io.RowWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The standings as rows: in full for programs, and rounded with units for people. */
record Findings(Workload workload, List<Standing> standings) {
    List<String> columns() {
        return withQuality(Stream.of(
                "method", "effort", "recall", "median_us", "p99_us", "queries_per_second", "build_seconds", "bytes"));
    }

    void write(RowWriter writer) {
        for (Standing standing : standings) {
            Standing.Point point = standing.chosen();
            writer.text(standing.method().toString());
            (point.effort() == 0 ? writer.missing() : writer.number(point.effort()))
                    .number(point.recall())
                    .number(standing.latency().median())
                    .number(standing.latency().p99())
                    .number(point.throughput())
                    .number(standing.buildSeconds())
                    .number(standing.bytes());
            if (workload.predictor() != null) {
                writer.number(point.quality());
            }
            writer.endRow();
        }
    }

    List<String> headings() {
        return withQuality(
                Stream.of("method", "effort", "recall", "median", "99th pct", "queries/s", "build", "memory"));
    }

    void writeRounded(RowWriter writer) {
        for (List<String> row : cells()) {
            row.forEach(writer::text);
            writer.endRow();
        }
    }

    List<List<String>> cells() {
        return standings.stream().map(this::cells).toList();
    }

    private List<String> cells(Standing standing) {
        Standing.Point point = standing.chosen();
        return Stream.of(
                        standing.method().toString(),
                        point.effort() == 0 ? "-" : Numbers.grouped(point.effort()),
                        share(point.recall()),
                        time(standing.latency().median() / 1e6),
                        time(standing.latency().p99() / 1e6),
                        count(point.throughput(), 3),
                        time(standing.buildSeconds()),
                        Numbers.bytes(standing.bytes()),
                        share(point.quality()))
                .limit(headings().size())
                .toList();
    }

    private List<String> withQuality(Stream<String> names) {
        Predictor predictor = workload.predictor();
        Stream<String> quality =
                predictor == null ? Stream.of() : Stream.of(predictor.measure().toString());
        return Stream.concat(names, quality).toList();
    }

    private static String share(double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%.3f", value);
    }

    static String time(double seconds) {
        if (seconds < 1e-3) {
            return Numbers.rounded(1e6 * seconds, 3) + " µs";
        }
        return seconds < 1 ? Numbers.rounded(1e3 * seconds, 3) + " ms" : Numbers.rounded(seconds, 3) + " s";
    }

    /** A large number, to some significant digits. */
    static String count(double value, int digits) {
        return Numbers.grouped(Math.round(new BigDecimal(value, new MathContext(digits)).doubleValue()));
    }
}
