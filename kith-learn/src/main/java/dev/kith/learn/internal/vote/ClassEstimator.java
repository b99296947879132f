package dev.kith.learn.internal.vote;

import org.jspecify.annotations.Nullable;

/** Predicts each class's probability from the neighbours' vote. */
public final class ClassEstimator extends Estimator {
    /** A weight below this share of what it was is what rounding left of a hidden row. */
    private static final double ROUNDING = 1e-12;

    private final PointTargets.Classes points;
    private final @Nullable Threshold threshold;
    private final VoteCounter votes = new VoteCounter();
    private final VoteCounter adjusted = new VoteCounter();
    private final VoteCounter calibrated = new VoteCounter();
    private VoteCounter shares = votes;

    ClassEstimator(
            PointRows members, PointTargets.Classes points, double[] pointTrends, @Nullable Threshold threshold) {
        super(members, pointTrends);
        this.points = points;
        this.threshold = threshold;
    }

    /** The probabilities, as of the last {@link #conclude}. */
    public VoteCounter shares() {
        return shares;
    }

    public int winner() {
        return threshold == null ? shares.leader() : threshold.decide(shares);
    }

    @Override
    public boolean isEmpty() {
        return votes.isEmpty();
    }

    @Override
    public void conclude(double adjustment, double confidence) {
        shares = votes;
        double[] prior = points.prior();
        if (adjustment > 0 && hasTrend() && !isEmpty()) {
            // The gaps sum to 0. A share that they push below 0 is dropped, and the counter rescales the others.
            adjusted.clear();
            for (int label = 0; label < prior.length; label++) {
                adjusted.add(label, votes.share(label) + adjustment * meanTrendGap(label), votes.tier(label));
            }
            shares = adjusted;
        }
        if (confidence < 1 && !isEmpty()) {
            calibrated.clear();
            for (int label = 0; label < prior.length; label++) {
                calibrated.add(
                        label, confidence * shares.share(label) + (1 - confidence) * prior[label], votes.tier(label));
            }
            shares = calibrated;
        }
    }

    @Override
    void clear() {
        votes.clear();
    }

    @Override
    double touch(int point) {
        int entry = points.start(point);
        return points.codes()[entry] + points.weight(entry);
    }

    @Override
    double add(int point, double factor, int tier) {
        double added = 0;
        for (int entry = points.start(point); entry < points.start(point + 1); entry++) {
            int code = points.codes()[entry];
            double weight = points.weight(entry);
            if (point == hiddenPoint && code == points.targets().code(members.rows()[hiddenPlace])) {
                double rest = weight - members.weight(hiddenPlace);
                weight = rest > ROUNDING * weight ? rest : 0;
            }
            votes.add(code, weight * factor, tier);
            added += weight * factor;
        }
        return added;
    }
}
