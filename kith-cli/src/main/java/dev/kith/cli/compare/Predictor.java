package dev.kith.cli.compare;

import dev.kith.Neighbors;
import dev.kith.learn.Labels;
import dev.kith.learn.Mean;
import dev.kith.learn.Measure;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import dev.kith.learn.Vote;
import dev.kith.learn.Weighting;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Predicts the queries' targets from their neighbours with equal weights, and scores that. */
record Predictor(Targets ofRows, Targets ofQueries) {
    Measure measure() {
        return Measure.of(ofRows).getFirst();
    }

    double score(List<Neighbors> found) {
        if (ofRows instanceof Labels<?> rows) {
            return accuracy(rows, (Labels<?>) ofQueries, found);
        }
        Values rows = (Values) ofRows;
        return IntStream.range(0, rows.width())
                .mapToDouble(target -> explained(rows, (Values) ofQueries, target, found))
                .average()
                .orElseThrow();
    }

    private static double accuracy(Labels<?> rows, Labels<?> queries, List<Neighbors> found) {
        int right = 0;
        for (int query = 0; query < found.size(); query++) {
            Neighbors near = found.get(query);
            int[] classes = Arrays.stream(near.ids())
                    .mapToInt(id -> rows.code((int) id))
                    .toArray();
            int winner = Vote.of(near, classes, rows.classes().size(), Weighting.UNIFORM)
                    .winner();
            right += rows.classes().get(winner).equals(queries.classes().get(queries.code(query))) ? 1 : 0;
        }
        return (double) right / found.size();
    }

    private static double explained(Values rows, Values queries, int target, List<Neighbors> found) {
        double mean = IntStream.range(0, found.size())
                .mapToDouble(query -> queries.get(query, target))
                .average()
                .orElseThrow();
        double missed = 0;
        double total = 0;
        for (int query = 0; query < found.size(); query++) {
            Neighbors near = found.get(query);
            double[] values = Arrays.stream(near.ids())
                    .mapToDouble(id -> rows.get((int) id, target))
                    .toArray();
            double actual = queries.get(query, target);
            missed += Math.pow(actual - Mean.of(near, values, Weighting.UNIFORM).value(), 2);
            total += Math.pow(actual - mean, 2);
        }
        return total > 0 ? 1 - missed / total : Double.NaN;
    }
}
