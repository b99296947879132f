package dev.kith.learn.internal.train;

import dev.kith.Neighbors;
import dev.kith.learn.Choice;
import dev.kith.learn.Evidence;
import dev.kith.learn.internal.vote.Estimator;
import dev.kith.learn.internal.vote.Neighborhood;
import dev.kith.learn.internal.vote.PointRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The neighbours behind one prediction, and the estimator that has heard them. */
public record Explanation(Estimator estimator, Neighborhood near, PointRows members, Choice choice) {
    /** Predicts from the result of a search, given the trend at its query. */
    public static Explanation of(FittedModel model, Neighbors found, double[] trend) {
        Choice choice = model.choice();
        Estimator estimator = model.training().estimator(model.threshold());
        Neighborhood near = estimator.load(found, trend, model.training().sharesTies());
        estimator.start(choice.weighting());
        estimator.extendTo(choice.k());
        estimator.conclude(choice.adjustment(), choice.confidence());
        return new Explanation(estimator, near, model.training().members(), choice);
    }

    /** Every row that has a part of a place, by distance and then by id. */
    public <T> List<Evidence<T>> evidence(IntFunction<T> targetOfRow, int outputs) {
        List<Evidence<T>> all = new ArrayList<>();
        for (int rank = 0; near.isAmong(rank, choice.k()); rank++) {
            int point = near.point(rank);
            List<Double> adjustments = IntStream.range(0, choice.adjustment() > 0 ? outputs : 0)
                    .mapToObj(output -> choice.adjustment() * estimator.trendGap(point, output))
                    .toList();
            for (int place = members.starts()[point]; place < members.starts()[point + 1]; place++) {
                int row = members.rows()[place];
                all.add(new Evidence<>(
                        row,
                        near.distance(rank),
                        members.weight(place) * estimator.factor(rank),
                        targetOfRow.apply(row),
                        adjustments));
            }
        }
        double total = all.stream().mapToDouble(Evidence::weight).sum();
        return all.stream()
                .map(each -> new Evidence<>(
                        each.id(),
                        each.distance(),
                        total == 0 ? 0 : each.weight() / total,
                        each.target(),
                        each.adjustments()))
                .sorted(Comparator.<Evidence<T>>comparingDouble(Evidence::distance)
                        .thenComparingLong(Evidence::id))
                .toList();
    }
}
