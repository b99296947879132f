package dev.kith.cli.compare;

import dev.kith.Metric;
import dev.kith.cli.frame.Numbers;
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
record Advice(Standing winner, String headline, String reasons, String options) {
    /** Missing neighbours is worth it only for this gain in speed. */
    private static final double LEAST_GAIN = 1.5;

    /** A search this quick is lost beside reading its query and writing its answer. */
    private static final double NEGLIGIBLE_MICROS = 10;

    private static final Comparator<Standing> BY_THROUGHPUT =
            Comparator.comparingDouble(standing -> standing.chosen().throughput());

    /** Takes standings of which at least one is exact. */
    static Advice of(List<Standing> standings, Workload workload, double target) {
        Standing exact = standings.stream()
                .filter(standing -> standing.method().isExact())
                .max(BY_THROUGHPUT)
                .orElseThrow();
        List<Standing> able = standings.stream()
                .filter(standing ->
                        !standing.method().isExact() && standing.chosen().recall() >= target)
                .toList();
        Optional<Standing> fastest = able.stream().max(BY_THROUGHPUT);
        String metric = workload.metric().equals(Metric.EUCLIDEAN) ? "" : "--metric " + workload.metric() + " ";
        boolean isQuick = exact.latency().median() < NEGLIGIBLE_MICROS;
        boolean isApproximate = !isQuick && fastest.isPresent() && gain(fastest.get(), exact) >= LEAST_GAIN;
        Standing winner = isApproximate ? fastest.get() : exact;
        List<String> reasons = new ArrayList<>();
        if (isApproximate) {
            reasons.addAll(merits(winner, exact, workload));
        } else if (isQuick) {
            reasons.add("It misses nothing, and a query takes only "
                    + Findings.time(exact.latency().median() / 1e6) + ".");
        } else {
            reasons.add("It misses nothing, and no approximate method ran batches " + LEAST_GAIN
                    + " times as fast at a recall of " + target + ".");
        }
        able.stream()
                .min(Comparator.comparingDouble(standing -> standing.latency().median()))
                .filter(other -> !isQuick
                        && LEAST_GAIN * other.latency().median()
                                < winner.latency().median())
                .ifPresent(other -> reasons.add("For one query at a time, " + other.method() + " is "
                        + times(winner.latency().median() / other.latency().median()) + " as fast."));
        return new Advice(
                winner,
                isApproximate
                        ? "Use " + winner.method() + " at a recall of " + target
                        : "Use exact search, by " + winner.method(),
                String.join(" ", reasons),
                metric + "--method " + winner.method() + (isApproximate ? " --recall " + target : ""));
    }

    private static List<String> merits(Standing winner, Standing exact, Workload workload) {
        List<String> merits = new ArrayList<>();
        merits.add("It found " + Numbers.rounded(100 * winner.chosen().recall(), 3) + "% of the true neighbours, "
                + times(gain(winner, exact)) + " as fast as " + exact.method() + " in batches and "
                + times(exact.latency().median() / winner.latency().median()) + " one query at a time.");
        double saved = 1 / exact.chosen().throughput() - 1 / winner.chosen().throughput();
        double queries = (winner.buildSeconds() - exact.buildSeconds()) / saved;
        if (queries >= 1) {
            merits.add("Its longer build pays off after about " + Findings.count(queries, 2) + " queries.");
        }
        Predictor predictor = workload.predictor();
        if (predictor != null) {
            merits.add(String.format(
                    Locale.ROOT,
                    "Its %s is %.3f, and that of exact search %.3f.",
                    predictor.measure(),
                    winner.chosen().quality(),
                    exact.chosen().quality()));
        }
        return merits;
    }

    private static double gain(Standing standing, Standing exact) {
        return standing.chosen().throughput() / exact.chosen().throughput();
    }

    private static String times(double ratio) {
        return Numbers.rounded(ratio, 2) + " times";
    }
}
