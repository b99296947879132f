package dev.kith.learn;

import java.util.List;

/**
 * How one class's rows and all others are caught as the threshold on its probability falls from 1 to 0.
 *
 * @param points from (0, 0) to (1, 1); none if the scored rows lack the class, or lack any other
 */
public record RocCurve(List<Point> points) {
    /**
     * What one threshold gives.
     *
     * @param threshold the least probability at which a row is given the class
     * @param falsePositiveRate the share of the other classes' rows that are given it
     * @param truePositiveRate the share of its own rows that are given it
     */
    public record Point(double threshold, double falsePositiveRate, double truePositiveRate) {}

    /** Copies the points. */
    public RocCurve {
        points = List.copyOf(points);
    }

    /** The area under the curve: the chance that a row of the class outranks another. It is NaN without points. */
    public double area() {
        double area = points.isEmpty() ? Double.NaN : 0;
        for (int i = 1; i < points.size(); i++) {
            Point from = points.get(i - 1);
            Point to = points.get(i);
            area += (to.falsePositiveRate - from.falsePositiveRate) * (from.truePositiveRate + to.truePositiveRate) / 2;
        }
        return area;
    }
}
