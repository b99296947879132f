package dev.kith.benchmarks.approximate;

import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Timed;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/** Finds the least effort at which a contender reaches a recall, in as few trials as it can. */
final class Sweep {

    /** A recall is out of reach once a trial that misses it takes this long, or at this effort. */
    private static final double MAX_TRIAL_SECONDS = 3;

    private static final int MAX_EFFORT = 1 << 20;

    /** How far above the least effort the answer may lie. */
    private static final double SLACK = 1.03;

    private final DataSet set;
    private final Contender contender;
    private final int k;
    private final TreeMap<Integer, Timed<Double>> trials = new TreeMap<>();

    Sweep(DataSet set, Contender contender, int k) {
        this.set = set;
        this.contender = contender;
        this.k = k;
        recall(1);
    }

    private double recall(int[] ids) {
        return set.recall(
                query -> Arrays.stream(ids, query * k, (query + 1) * k)
                        .filter(id -> id >= 0)
                        .asLongStream()
                        .toArray(),
                k);
    }

    double recall(int effort) {
        return trials.computeIfAbsent(effort, _ -> {
                    Timed<int[]> trial =
                            Timed.once(() -> contender.search(set.truth().size(), k, effort));
                    return new Timed<>(trial.seconds(), recall(trial.result()));
                })
                .result();
    }

    OptionalInt effortFor(double target) {
        while (recall(trials.lastKey()) < target) {
            Map.Entry<Integer, Timed<Double>> last = trials.lastEntry();
            // More effort has stopped helping.
            if (trials.size() > 2
                    && last.getKey() > 16 * k
                    && last.getValue().result() - recall(last.getKey() / 2)
                            < (target - last.getValue().result()) / 16) {
                return OptionalInt.empty();
            }
            // The first trials are slow because the JIT is cold, which says nothing about the method.
            if ((trials.size() > 2 && last.getValue().seconds() > MAX_TRIAL_SECONDS) || last.getKey() >= MAX_EFFORT) {
                return OptionalInt.empty();
            }
            recall(2 * last.getKey());
        }
        while (true) {
            int enough = trials.keySet().stream()
                    .filter(effort -> recall(effort) >= target)
                    .findFirst()
                    .orElseThrow();
            Integer tooLittle = trials.lowerKey(enough);
            if (tooLittle == null || enough <= Math.ceil(tooLittle * SLACK)) {
                return OptionalInt.of(enough);
            }
            recall(between(tooLittle, enough, target));
        }
    }

    /** The share of neighbours that are missed falls about as a power of the effort. */
    private int between(int low, int high, double target) {
        double share =
                (logMissed(target) - logMissed(recall(low))) / (logMissed(recall(high)) - logMissed(recall(low)));
        double guess = low * Math.pow((double) high / low, share);
        return Math.clamp(Math.round(Math.min(Math.max(guess, low * SLACK), high / SLACK)), low + 1, high - 1);
    }

    private static double logMissed(double recall) {
        return Math.log(Math.max(1 - recall, 1e-5));
    }
}
