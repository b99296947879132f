package dev.kith.quantize;

import static dev.kith.kernel.CodeKernel.PANEL_ROWS;
import static dev.kith.kernel.CodeKernel.STEP_BYTES;
import static dev.kith.kernel.CodeKernel.TILE_WORDS;
import static dev.kith.kernel.RoundingKernel.STRIPES;

import dev.kith.kernel.DenseKernel;
import dev.kith.kernel.Layouts;
import dev.kith.kernel.RoundingKernel;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * Codes the residual of a point from a centre as whole numbers times a scale. The coded point lies within a known
 * {@link #error} of the real one, so by the triangle inequality distances between codes bound the real distances.
 */
final class Coder {
    private static final RoundingKernel KERNEL = RoundingKernel.INSTANCE;
    private static final float LARGEST_CODE = 127;

    /** Two codes no longer than this have a dot product that fits a short, by the Cauchy-Schwarz inequality. */
    private static final float LONGEST_BLOCK = 180.9f;

    /** A squared distance from lengths and a product is off by 2^-21 of the squared lengths; this is its root. */
    private static final float CANCELLATION = 7e-4f;

    /** A residual this small is coded as zero, since its squares would underflow. */
    private static final float NEGLIGIBLE = 1e-16f;

    private final int steps;
    private final int blocks;
    private final int blockSteps;
    private final float longestBeforeRounding;
    private final float negligibleLength;
    private final float[] live;
    private final int[] words;
    private final float[] stripes = new float[2 * STRIPES];
    private float scale;
    private float square;
    private float error;

    Coder(Shape shape) {
        this.steps = shape.steps();
        this.blocks = shape.blocks();
        this.blockSteps = shape.blockSteps();
        this.longestBeforeRounding = LONGEST_BLOCK - (float) Math.sqrt(2.0 * blockSteps) / 2;
        this.negligibleLength = NEGLIGIBLE * (float) Math.sqrt(shape.stride());
        this.live = new float[Math.ceilDiv(steps, STRIPES) * STRIPES];
        this.words = new int[2 * live.length];
        Arrays.fill(live, 0, steps, 1);
    }

    /** Codes the point and centre that start at the given places. */
    void code(float[] points, int point, float[] centres, int centre) {
        float largest = KERNEL.measure(points, point, centres, centre, steps, live, stripes);
        boolean negligible = largest < NEGLIGIBLE;
        scale = negligible
                ? 0
                : Math.max(largest / LARGEST_CODE, (float) Math.sqrt(longestBlock()) / longestBeforeRounding);
        int codeSquare =
                KERNEL.round(points, point, centres, centre, steps, live, negligible ? 0 : 1 / scale, words, stripes);
        square = (float) ((double) scale * scale * codeSquare);
        error = scale * (float) (Math.sqrt(DenseKernel.sum(stripes, 0)) + CANCELLATION * Math.sqrt(codeSquare))
                + negligibleLength;
    }

    float squaredDistance(float[] points, int point, float[] centres, int centre) {
        KERNEL.measure(points, point, centres, centre, steps, live, stripes);
        return DenseKernel.sum(stripes, 0) + DenseKernel.sum(stripes, STRIPES);
    }

    /** The largest squared length of what one short accumulates. */
    private float longestBlock() {
        if (blocks == 1) {
            return Math.max(DenseKernel.sum(stripes, 0), DenseKernel.sum(stripes, STRIPES));
        }
        for (int width = STRIPES / 2; width >= blocks; width /= 2) {
            for (int i = 0; i < width; i++) {
                stripes[i] += stripes[i + width];
                stripes[STRIPES + i] += stripes[STRIPES + i + width];
            }
        }
        float longest = 0;
        for (int block = 0; block < blocks; block++) {
            longest = Math.max(longest, Math.max(stripes[block], stripes[STRIPES + block]));
        }
        return longest;
    }

    float scale() {
        return scale;
    }

    /** The squared length of the coded residual. */
    float square() {
        return square;
    }

    float error() {
        return error;
    }

    /** Writes the code as one query of a tile. */
    void writeQuery(int[] tile, int query) {
        for (int block = 0; block < blocks; block++) {
            for (int i = 0; i < blockSteps; i++) {
                int at = (block * blockSteps + i) * TILE_WORDS + 2 * query;
                tile[at] = words[block + i * blocks];
                tile[at + 1] = words[live.length + block + i * blocks];
            }
        }
    }

    /** Writes the code as the row at a position of consecutive panels. */
    void writeRow(MemorySegment panels, long position) {
        long at = position / PANEL_ROWS * (steps + 2) * STEP_BYTES + position % PANEL_ROWS * Integer.BYTES;
        for (int block = 0; block < blocks; block++) {
            for (int step = block; step < steps; step += blocks) {
                // A query's second short is C - 256 A, and 256 times that is 256 C modulo 2^16.
                int low = words[step];
                int high = words[live.length + step];
                int even = (low + (high << Byte.SIZE)) & 0xFFFF;
                int odd = (low & 0xFFFF0000) + ((high & 0xFFFF0000) << Byte.SIZE);
                panels.set(Layouts.INT, at, even | odd);
                at += STEP_BYTES;
            }
        }
        panels.set(Layouts.FLOAT, at, square);
        panels.set(Layouts.FLOAT, at + STEP_BYTES, scale);
    }

    /** Fills a position that has no row with one that is infinitely far away. */
    void writeNothing(MemorySegment panels, long position) {
        long at = (position / PANEL_ROWS * (steps + 2) + steps) * STEP_BYTES + position % PANEL_ROWS * Integer.BYTES;
        panels.set(Layouts.FLOAT, at, Float.POSITIVE_INFINITY);
    }
}
