package dev.kith.learn.outlier;

import dev.kith.BadValueException;
import dev.kith.Metric;
import dev.kith.Progress;
import dev.kith.learn.Inputs;
import dev.kith.learn.Scaling;
import dev.kith.learn.internal.numeric.Arguments;
import dev.kith.learn.internal.train.LearnerSettings;
import java.util.List;
import java.util.function.Consumer;

/**
 * Finds the rows that lie apart from their neighbours. Numbers are imputed and scaled, and categories encoded, as in
 * prediction. Instances are immutable.
 *
 * {@snippet :
 * Outliers outliers = OutlierDetector.DEFAULT.k(20).find(Inputs.of(rows));
 * int worst = outliers.ranking()[0];
 * System.out.println(outliers.score(worst) + " " + outliers.columns(worst));
 * }
 */
public final class OutlierDetector {
    /** The local outlier factor over 20 neighbours, by Euclidean distance after standard scaling. */
    public static final OutlierDetector DEFAULT = new OutlierDetector(20, OutlierScore.LOF, new LearnerSettings());

    private final int k;
    private final OutlierScore score;
    private final LearnerSettings settings;

    private OutlierDetector(int k, OutlierScore score, LearnerSettings settings) {
        this.k = k;
        this.score = score;
        this.settings = settings;
    }

    /**
     * The neighbours of a row. A k above the number of other rows takes them all.
     *
     * @throws IllegalArgumentException if k is below 1
     */
    public OutlierDetector k(int k) {
        return new OutlierDetector(Arguments.atLeast(1, "k", k), score, settings);
    }

    /** What the score is. */
    public OutlierDetector score(OutlierScore score) {
        return new OutlierDetector(k, score, settings);
    }

    /**
     * How the numbers are scaled. The default is standard, or none under a metric for which prediction scales nothing.
     *
     * @throws IllegalArgumentException for {@link Scaling#LEARNED}
     */
    public OutlierDetector scale(Scaling scaling) {
        return with(copy -> copy.scalings = List.of(scaling.withoutTarget()));
    }

    /**
     * How distances are measured.
     *
     * @throws IllegalArgumentException for dot, whose distances can be negative
     */
    public OutlierDetector metric(Metric metric) {
        if (metric.equals(Metric.DOT)) {
            throw new IllegalArgumentException("outlier scores do not work with dot, whose distances can be negative");
        }
        return with(copy -> copy.metric = metric);
    }

    /** The threads to use. The default is all cores. No result depends on it. */
    public OutlierDetector threads(int threads) {
        return with(copy -> copy.threads = Arguments.atLeast(1, "threads", threads));
    }

    /** Who hears how the work is getting on. */
    public OutlierDetector progress(Progress progress) {
        return with(copy -> copy.progress = progress);
    }

    /**
     * Scores each row among the others.
     *
     * @throws IllegalArgumentException if no two rows differ
     * @throws BadValueException if a number is infinite
     */
    public Outliers find(Inputs rows) {
        return new OutlierScorer(new PointIndex(rows, settings, 0), k, score).scoreOwnRows();
    }

    /**
     * Scores new rows, with the same columns, against some that are taken as normal.
     *
     * @throws IllegalArgumentException if no two of the normal rows differ
     * @throws BadValueException if a number is infinite
     */
    public Outliers find(Inputs rows, Inputs fresh) {
        return new OutlierScorer(new PointIndex(rows, settings, fresh.size()), k, score).scoreNewRows(fresh);
    }

    private OutlierDetector with(Consumer<LearnerSettings> change) {
        LearnerSettings copy = settings.copy();
        change.accept(copy);
        return new OutlierDetector(k, score, copy);
    }
}
