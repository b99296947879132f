package dev.kith.learn.internal.vote;

import java.util.Arrays;

/** Predicts each numeric target as the neighbours' mean. */
public final class ValueEstimator extends Estimator {
    private final PointTargets.Means points;
    private final RunningMean[] means;
    private double adjustment;

    ValueEstimator(PointRows members, PointTargets.Means points, double[] pointTrends) {
        super(members, pointTrends);
        this.points = points;
        this.means = new RunningMean[points.targets().width()];
        Arrays.setAll(means, _ -> new RunningMean());
    }

    /** The prediction of a target, as of the last {@link #conclude}. */
    public double value(int target) {
        return adjustment > 0 ? means[target].value() + adjustment * meanTrendGap(target) : means[target].value();
    }

    /** The standard deviation of the neighbours' adjusted targets around {@link #value}. */
    public double spread(int target, Neighborhood near) {
        RunningMean variance = new RunningMean();
        for (int rank = 0; rank < near.size(); rank++) {
            int point = near.point(rank);
            int at = point * means.length + target;
            double gap = points.means()[at] + adjustment * trendGap(point, target) - value(target);
            variance.add(gap * gap + points.variances()[at], points.weights()[point] * factor(rank));
        }
        return Math.sqrt(Math.max(0, variance.value()));
    }

    @Override
    public boolean isEmpty() {
        return means[0].isEmpty();
    }

    @Override
    public void conclude(double adjustment, double confidence) {
        this.adjustment = hasTrend() ? adjustment : 0;
    }

    @Override
    void clear() {
        for (RunningMean mean : means) {
            mean.clear();
        }
    }

    @Override
    double touch(int point) {
        return points.weights()[point] + points.means()[point * means.length];
    }

    @Override
    double add(int point, double factor, int tier) {
        double hidden = point == hiddenPoint ? members.weight(hiddenPlace) : 0;
        double weight = points.weights()[point] - hidden;
        for (int target = 0; target < means.length && weight > 0; target++) {
            double mean = points.means()[point * means.length + target];
            if (hidden > 0) {
                mean += hidden / weight * (mean - points.targets().get(members.rows()[hiddenPlace], target));
            }
            means[target].add(mean, weight * factor);
        }
        return weight * factor;
    }
}
