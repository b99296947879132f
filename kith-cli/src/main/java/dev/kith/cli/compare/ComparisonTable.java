package dev.kith.cli.compare;

import dev.kith.cli.frame.Numbers;
import dev.kith.io.RowWriter;
import dev.kith.learn.Measure;
import dev.kith.learn.compare.MethodResult;
import dev.kith.learn.compare.SearchWorkload;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The results as rows: in full for programs, and rounded with units for people. */
record ComparisonTable(SearchWorkload workload, List<MethodResult> results) {
    List<String> columns() {
        return withQuality(Stream.of(
                "method", "effort", "recall", "median_us", "p99_us", "queries_per_second", "build_seconds", "bytes"));
    }

    void write(RowWriter writer) {
        for (MethodResult result : results) {
            MethodResult.Point point = result.chosen();
            writer.text(result.method().toString());
            (point.effort() == 0 ? writer.missing() : writer.number(point.effort()))
                    .number(point.recall())
                    .number(result.latency().median())
                    .number(result.latency().p99())
                    .number(point.throughput())
                    .number(result.buildSeconds())
                    .number(result.bytes());
            if (workload.measure().isPresent()) {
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
        return results.stream().map(this::cells).toList();
    }

    private List<String> cells(MethodResult result) {
        MethodResult.Point point = result.chosen();
        return Stream.of(
                        result.method().toString(),
                        point.effort() == 0 ? "-" : Numbers.grouped(point.effort()),
                        share(point.recall()),
                        time(result.latency().median() / 1e6),
                        time(result.latency().p99() / 1e6),
                        count(point.throughput(), 3),
                        time(result.buildSeconds()),
                        Numbers.bytes(result.bytes()),
                        share(point.quality()))
                .limit(headings().size())
                .toList();
    }

    private List<String> withQuality(Stream<String> names) {
        return Stream.concat(names, workload.measure().map(Measure::toString).stream())
                .toList();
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
