package dev.kith.learn.curse;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * Neighbourhoods among points that are spread evenly in the unit cube.
 *
 * @param dimensions D
 * @param edgeForOnePercent the edge of a cube that holds 1% of the volume
 * @param edgeForTenPercent the edge of a cube that holds 10% of the volume
 * @param rowsNeeded k / a^D, the rows that put k in a cube of edge a; it soon leaves the range of a double
 */
public record Cube(int dimensions, double edgeForOnePercent, double edgeForTenPercent, BigDecimal rowsNeeded) {
    static Cube of(int dimensions, int k, double edge) {
        if (!(edge > 0 && edge <= 1)) {
            throw new IllegalArgumentException("the edge must be above 0 and at most 1, not " + edge);
        }
        BigDecimal volume = BigDecimal.valueOf(edge).pow(dimensions, MathContext.DECIMAL128);
        BigDecimal rows = BigDecimal.valueOf(k).divide(volume, MathContext.DECIMAL64);
        return new Cube(
                dimensions,
                Math.pow(0.01, 1.0 / dimensions),
                Math.pow(0.1, 1.0 / dimensions),
                rows.scale() > 0 ? rows.setScale(0, RoundingMode.CEILING) : rows);
    }
}
