package dev.kith.internal.plan;

import dev.kith.internal.engine.Engine;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.store.Sections;

/** The efforts at which an engine met its target for a few values of k, and the curve through them. */
final class Calibration {
    /** The values of k that are measured. */
    static final int[] KNOTS = {1, MeasuredRecall.K, 100};

    /** The curve bends upward where a search takes in much of the index. */
    private static final double UNMEASURED_POWER = 0.1;

    /** A query is like those that were measured down to this share of the shortest one's length. */
    private static final double MIN_LENGTH_SHARE = 0.8;

    private final double[] efforts;
    private final double shortest;
    private final MeasuredRecall measurement;

    /** Takes an effort for each knot, which is infinite where the target was out of reach. */
    Calibration(double[] efforts, MeasuredRecall measurement, double shortest) {
        this.shortest = shortest;
        this.efforts = efforts.clone();
        this.measurement = measurement;
    }

    static Calibration open(Sections sections) {
        double[] recall = sections.doubles("recall");
        int[] counts = sections.ints("counts");
        return new Calibration(
                sections.doubles("efforts"),
                new MeasuredRecall(recall[0], recall[1], recall[2], counts[0], counts[1]),
                sections.has("shortest") ? sections.doubles("shortest")[0] : 0);
    }

    void save(Sections sections) {
        sections.put("efforts", efforts)
                .put("shortest", new double[] {shortest})
                .put("recall", new double[] {measurement.recall(), measurement.low(), measurement.high()})
                .put("counts", new int[] {measurement.queries(), measurement.effort()});
    }

    boolean isTooShort(double[] query) {
        return Math.sqrt(Points.squaredLength(query)) < MIN_LENGTH_SHARE * shortest;
    }

    MeasuredRecall measurement() {
        return measurement;
    }

    /**
     * The effort for the k nearest rows: a power law between two knots. Past the last knot it grows by the last power,
     * or as the engine's own default does if that is faster, and then by a little more.
     */
    double effort(int k, Engine engine) {
        int upper = 0;
        while (upper < KNOTS.length - 1 && KNOTS[upper] < k) {
            upper++;
        }
        if (k == KNOTS[upper] || Double.isInfinite(efforts[upper])) {
            return efforts[upper];
        }
        double power = StrictMath.log(efforts[upper] / efforts[upper - 1])
                / StrictMath.log((double) KNOTS[upper] / KNOTS[upper - 1]);
        double growth = StrictMath.pow((double) k / KNOTS[upper], power);
        if (k > KNOTS[upper]) {
            growth = Math.max(growth, (double) engine.effort(k) / engine.effort(KNOTS[upper]))
                    * StrictMath.pow((double) k / KNOTS[upper], UNMEASURED_POWER);
        }
        return efforts[upper] * growth;
    }
}
