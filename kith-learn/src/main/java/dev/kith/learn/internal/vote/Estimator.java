package dev.kith.learn.internal.vote;

import dev.kith.Neighbors;
import dev.kith.learn.Targets;
import dev.kith.learn.Weighting;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Forms a prediction from a neighbourhood, for growing k. Models and validation both predict through it. Not
 * thread-safe.
 *
 * <p>With a trend, each neighbour's target can be adjusted by the trend at the query less the trend at the neighbour.
 */
public abstract sealed class Estimator permits ClassEstimator, ValueEstimator {
    private static final int NONE = -1;

    final PointRows members;

    /** The trend's outputs at each point, one point after another. It is empty without a trend. */
    private final double[] pointTrends;

    private final double[] trendSums;
    private double totalWeight;
    private double[] queryTrend;

    private final Neighborhood near = new Neighborhood();
    private Weighting weighting = Weighting.UNIFORM;
    private int k;

    /** The first rank whose rows do not have a whole place yet. */
    private int open;

    /** The row that is left out of its own neighbourhood, as a place in {@link #members}, and its point. */
    int hiddenPlace = NONE;

    int hiddenPoint = NONE;

    /** Keeps the JIT from dropping reads that only fill the cache. */
    double touched;

    Estimator(PointRows members, double[] pointTrends) {
        this.members = members;
        this.pointTrends = pointTrends;
        this.trendSums = new double[pointTrends.length / members.points()];
        this.queryTrend = new double[trendSums.length];
    }

    public static Estimator of(
            PointRows members, PointTargets targets, double[] pointTrends, @Nullable Threshold threshold) {
        return switch (targets) {
            case PointTargets.Classes classes -> new ClassEstimator(members, classes, pointTrends, threshold);
            case PointTargets.Means means -> new ValueEstimator(members, means, pointTrends);
        };
    }

    /** The prediction that knows only the training targets: their shares, or their mean. */
    public static Estimator baseline(Targets targets, int[] rows, double @Nullable [] weights) {
        PointRows all = new PointRows(rows, new int[] {0, rows.length}, weights);
        Estimator estimator = of(all, PointTargets.of(targets, all), new double[0], null);
        estimator.add(0, 1, 0);
        estimator.conclude(0, 1);
        return estimator;
    }

    /** Leaves one training row out of the neighbourhoods that follow. */
    public void hide(int place) {
        hiddenPlace = place;
        hiddenPoint = members.pointAt(place);
    }

    /** Takes the result of a search, and the trend at its query. */
    public Neighborhood load(Neighbors found, double[] trend, boolean sharesTies) {
        queryTrend = trend;
        // Asked for together, the neighbours' targets take one wait for memory and not one each.
        for (int rank = 0; rank < found.size(); rank++) {
            touched += touch((int) found.id(rank));
        }
        return near.load(found, rank -> rowsAt((int) found.id(rank)), sharesTies);
    }

    /** Starts again from no neighbours. */
    public void start(Weighting weighting) {
        this.weighting = weighting;
        k = 0;
        open = 0;
        totalWeight = 0;
        Arrays.fill(trendSums, 0);
        clear();
    }

    /** Lets in more neighbours, until they fill this many places. */
    public void extendTo(int places) {
        for (int rank = open; near.isAmong(rank, places); rank++) {
            double share = near.share(rank, places);
            int point = near.point(rank);
            double weight = add(point, (share - near.share(rank, k)) * distanceWeight(rank), near.tier(rank));
            totalWeight += weight;
            for (int output = 0; output < trendSums.length; output++) {
                trendSums[output] += weight * pointTrends[point * trendSums.length + output];
            }
            open += share == 1 ? 1 : 0;
        }
        k = places;
    }

    /** What the own weight of each row at a rank is multiplied by, at the present k. */
    public double factor(int rank) {
        return near.share(rank, k) * distanceWeight(rank);
    }

    /** The trend at the query less that at a point. */
    public double trendGap(int point, int output) {
        return trendSums.length == 0 ? 0 : queryTrend[output] - pointTrends[point * trendSums.length + output];
    }

    /** Whether no neighbour has any weight. */
    public abstract boolean isEmpty();

    /**
     * Forms the prediction from the neighbours so far.
     *
     * @param adjustment how much of the trend's gap is added to each neighbour's target
     * @param confidence the part of a probability that comes from the vote; the rest is the class's share of all rows
     */
    public abstract void conclude(double adjustment, double confidence);

    abstract void clear();

    /** Reads what {@link #add} will. */
    abstract double touch(int point);

    /** Adds a point's rows, each with its own weight times a factor, and returns the weight that was added. */
    abstract double add(int point, double factor, int tier);

    boolean hasTrend() {
        return trendSums.length > 0;
    }

    /** The trend at the query less its mean over the neighbours. */
    double meanTrendGap(int output) {
        return queryTrend[output] - trendSums[output] / totalWeight;
    }

    private double distanceWeight(int rank) {
        return weighting.weight(near.distance(rank), near.distance(0));
    }

    private int rowsAt(int point) {
        return members.count(point) - (point == hiddenPoint ? 1 : 0);
    }
}
