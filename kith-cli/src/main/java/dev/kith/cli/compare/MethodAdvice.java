package dev.kith.cli.compare;

import dev.kith.Metric;
import dev.kith.cli.frame.Numbers;
import dev.kith.learn.Measure;
import dev.kith.learn.compare.MethodResult;
import dev.kith.learn.compare.SearchWorkload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The recommendation.
 *
 * @param options what to add to a command to follow it
 */
record MethodAdvice(MethodResult winner, String headline, String reasons, String options) {
    /** Missing neighbours is worth it only for this gain in speed. */
    private static final double MIN_GAIN = 1.5;

    /** A search this quick is lost beside reading its query and writing its answer. */
    private static final double NEGLIGIBLE_MICROS = 10;

    private static final Comparator<MethodResult> BY_THROUGHPUT =
            Comparator.comparingDouble(result -> result.chosen().throughput());

    /** Takes results of which at least one is exact. */
    static MethodAdvice of(List<MethodResult> results, SearchWorkload workload, double target) {
        MethodResult exact = results.stream()
                .filter(result -> result.method().isExact())
                .max(BY_THROUGHPUT)
                .orElseThrow();
        List<MethodResult> able = results.stream()
                .filter(result -> !result.method().isExact() && result.chosen().recall() >= target)
                .toList();
        Optional<MethodResult> fastest = able.stream().max(BY_THROUGHPUT);
        String metric = workload.metric().equals(Metric.EUCLIDEAN) ? "" : "--metric " + workload.metric() + " ";
        boolean isQuick = exact.latency().median() < NEGLIGIBLE_MICROS;
        boolean isApproximate = !isQuick && fastest.isPresent() && gain(fastest.get(), exact) >= MIN_GAIN;
        MethodResult winner = isApproximate ? fastest.get() : exact;
        List<String> reasons = new ArrayList<>();
        if (isApproximate) {
            reasons.addAll(merits(winner, exact, workload));
        } else if (isQuick) {
            reasons.add("It misses nothing, and a query takes only "
                    + ComparisonTable.time(exact.latency().median() / 1e6) + ".");
        } else {
            reasons.add("It misses nothing, and no approximate method ran batches " + MIN_GAIN
                    + " times as fast at a recall of " + target + ".");
        }
        able.stream()
                .min(Comparator.comparingDouble(result -> result.latency().median()))
                .filter(other -> !isQuick
                        && MIN_GAIN * other.latency().median()
                                < winner.latency().median())
                .ifPresent(other -> reasons.add("For one query at a time, " + other.method() + " is "
                        + times(winner.latency().median() / other.latency().median()) + " as fast."));
        return new MethodAdvice(
                winner,
                isApproximate
                        ? "Use " + winner.method() + " at a recall of " + target
                        : "Use exact search, by " + winner.method(),
                String.join(" ", reasons),
                metric + "--method " + winner.method() + (isApproximate ? " --recall " + target : ""));
    }

    private static List<String> merits(MethodResult winner, MethodResult exact, SearchWorkload workload) {
        List<String> merits = new ArrayList<>();
        merits.add("It found " + Numbers.rounded(100 * winner.chosen().recall(), 3) + "% of the true neighbours, "
                + times(gain(winner, exact)) + " as fast as " + exact.method() + " in batches and "
                + times(exact.latency().median() / winner.latency().median()) + " one query at a time.");
        double saved = 1 / exact.chosen().throughput() - 1 / winner.chosen().throughput();
        double queries = (winner.buildSeconds() - exact.buildSeconds()) / saved;
        if (queries >= 1) {
            merits.add("Its longer build pays off after about " + ComparisonTable.count(queries, 2) + " queries.");
        }
        Measure measure = workload.measure().orElse(null);
        if (measure != null) {
            merits.add(String.format(
                    Locale.ROOT,
                    "Its %s is %.3f, and that of exact search %.3f.",
                    measure,
                    winner.chosen().quality(),
                    exact.chosen().quality()));
        }
        return merits;
    }

    private static double gain(MethodResult result, MethodResult exact) {
        return result.chosen().throughput() / exact.chosen().throughput();
    }

    private static String times(double ratio) {
        return Numbers.rounded(ratio, 2) + " times";
    }
}
