package dev.kith.internal.codec;

import static dev.kith.internal.kernel.CodeKernel.STAGE_COORDINATES;

import dev.kith.internal.collect.RankSelector;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.linalg.PackedMatrix;
import java.util.Arrays;

/**
 * Rates leading axes by how well they keep the true neighbours of some held-out points. Explained variance would
 * mislead: a few axes can tell clusters apart, and still say nothing about the neighbours inside one.
 */
final class ProjectionEvaluator {
    static final int SIZE = 2048;

    /** The last of the points serve as queries. */
    static final int QUERIES = 48;

    static final int TYPICAL_K = 10;

    private static final DenseKernel DENSE = DenseKernel.INSTANCE;
    private static final int STORED = SIZE - QUERIES;
    private static final int NEIGHBOURS = 4;

    // How the sample's counts carry over to all rows, as measured on images, descriptors and embeddings.
    private static final double GROWTH = 1.5;
    private static final double SPILL_PER_DISPLACED = 4.5;

    private final Workers workers;

    /** By query, stage and point. */
    private final float[][][] ownSquares;

    /**
     * What the axes up to the end of a stage are worth.
     *
     * @param survivors how many rows they cannot rule out of a query's nearest
     * @param spill for each neighbour, how many other rows they rank among the neighbours
     * @param seen their share of the squared distance to a nearest neighbour
     */
    record StageQuality(double survivors, double spill, double seen) {}

    ProjectionEvaluator(float[] points, int stride, int dimensions, Workers workers) {
        this.workers = workers.silent();
        this.ownSquares = squares(points, stride, dimensions);
    }

    /** A verdict for each stage of the points as they are. */
    StageQuality[] ofOwnAxes() {
        return rate(ownSquares);
    }

    /** A verdict for each stage of the same points on other axes. */
    StageQuality[] of(float[] turned, int stride, int axes) {
        return rate(squares(turned, stride, axes));
    }

    private StageQuality[] rate(float[][][] squares) {
        StageQuality[] qualities = new StageQuality[squares[0].length];
        Arrays.setAll(qualities, stage -> rate(squares, stage));
        return qualities;
    }

    private StageQuality rate(float[][][] squares, int stage) {
        int[] neighbours = new int[STORED];
        double survivors = 0;
        double logDisplaced = 0;
        double seen = 0;
        for (int query = 0; query < QUERIES; query++) {
            float[] whole = ownSquares[query][ownSquares[query].length - 1];
            float[] partial = squares[query][stage];
            float nearest = DENSE.least(whole, STORED);
            int count = DENSE.atMost(whole, 0, STORED, RankSelector.ofRank(whole, STORED, NEIGHBOURS), neighbours);
            float farthest = 0;
            float share = 1;
            for (int i = 0; i < count; i++) {
                farthest = Math.max(farthest, partial[neighbours[i]]);
                share = whole[neighbours[i]] == nearest && nearest > 0 ? partial[neighbours[i]] / nearest : share;
            }
            survivors += Math.max(1, DENSE.countAtMost(partial, STORED, nearest));
            logDisplaced += StrictMath.log((double) DENSE.countAtMost(partial, STORED, farthest) / count);
            seen += share;
        }
        return new StageQuality(
                TYPICAL_K * StrictMath.pow(survivors / QUERIES, GROWTH),
                SPILL_PER_DISPLACED * StrictMath.expm1(logDisplaced / QUERIES),
                seen / QUERIES);
    }

    private float[][][] squares(float[] points, int stride, int axes) {
        float[] columns = PackedMatrix.transpose(points, SIZE, stride, axes);
        float[][][] squares = new float[QUERIES][][];
        workers.run(
                "projecting",
                QUERIES,
                1,
                () -> (query, _) -> squares[query] = squaresFrom(columns, axes, STORED + query));
        return squares;
    }

    /** The squared distances from one point to those that are not held out, up to the end of each stage. */
    private static float[][] squaresFrom(float[] columns, int axes, int point) {
        float[][] squares = new float[Math.ceilDiv(axes, STAGE_COORDINATES)][];
        float[] total = new float[STORED];
        float[] column = new float[STORED];
        for (int axis = 0; axis < axes; axis++) {
            System.arraycopy(columns, axis * SIZE, column, 0, STORED);
            float value = columns[axis * SIZE + point];
            for (int i = 0; i < total.length; i++) {
                total[i] += (column[i] - value) * (column[i] - value);
            }
            if ((axis + 1) % STAGE_COORDINATES == 0 || axis + 1 == axes) {
                squares[axis / STAGE_COORDINATES] = total.clone();
            }
        }
        return squares;
    }
}
