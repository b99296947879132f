package dev.kith.internal.codec;

import static dev.kith.internal.kernel.MarkKernel.LANES;
import static dev.kith.internal.kernel.MarkKernel.PANEL_WORDS;
import static dev.kith.internal.kernel.MarkKernel.TILE;
import static dev.kith.internal.kernel.MarkKernel.TILES_PER_PASS;

import dev.kith.internal.kernel.MarkKernel;
import dev.kith.internal.kernel.Packing;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lists the rows of a block that may be within reach of each query of a group, from short codes.
 * Each code's error is measured, so by the triangle inequality the distance between two codes bounds that between
 * their points. Not thread-safe.
 */
public final class PackedFilter {
    /** A code's error grows with the root of its axes. Past this share of its squared length, it rules out too few rows. */
    private static final double MAX_ROUNDING_SHARE = 0.012;

    /** With scales within this factor of each other, no field takes more than 2 from the next. */
    private static final double MAX_SCALE_RATIO = 4;

    /** Covers that, and the rounding of the terms. */
    private static final int MARGIN = 3;

    private final MarkKernel kernel = MarkKernel.create();
    private final Packing packing;
    private final long ones;
    private final int axes;
    private final int groupSize;
    private final PackedPoints rows;
    private final long[] rowTerms;
    private final long[] queryTerms;
    private final long[] marks;
    private final int[][] passed;
    private final int[] counts;
    private float[] queries = {};
    private @Nullable PackedPoints[] groups = {};
    private double rowError;

    /** The size of a group is a multiple of two of {@link MarkKernel#TILE}. */
    public PackedFilter(Packing packing, int axes, int blockSize, int groupSize) {
        int panels = Math.ceilDiv(blockSize, packing.fields() * PANEL_WORDS);
        this.packing = packing;
        this.ones = packing.ones();
        this.axes = axes;
        this.groupSize = groupSize;
        this.rows = PackedPoints.forRows(packing, axes, blockSize);
        this.rowTerms = new long[panels * PANEL_WORDS];
        this.queryTerms = new long[groupSize];
        this.marks = new long[panels * groupSize / TILE * LANES];
        this.passed = new int[groupSize][blockSize];
        this.counts = new int[groupSize];
    }

    public static boolean suits(Packing packing, int axes) {
        return LANES > 0 && ResidualQuantizer.ROUNDING_VARIANCE * axes <= MAX_ROUNDING_SHARE * packing.half();
    }

    /** Takes the points of all the groups. Each is coded when it is first filtered for. */
    public void setQueries(float[] points, int count) {
        queries = points;
        groups = new PackedPoints[Math.ceilDiv(count, groupSize)];
    }

    public void setRows(float[] points, int count) {
        rows.set(points, 0, count);
        rowError = 0;
        for (int row = 0; row < count; row++) {
            rowError = Math.max(rowError, rows.errors[row]);
        }
    }

    /**
     * Filters the rows for the {@code members} queries of a group.
     *
     * @param reaches for each member, how far a point can be and still matter
     * @return false if the codes cannot serve, or would pass more than {@code maxPassed} pairs
     */
    public boolean filter(int group, int members, double[] reaches, int maxPassed) {
        PackedPoints codes = groups[group];
        if (codes == null) {
            codes = PackedPoints.forQueries(packing, axes, groupSize);
            codes.set(queries, group * groupSize, members);
            groups[group] = codes;
        }
        if (!setTerms(codes, reaches)) {
            return false;
        }
        int panels = Math.ceilDiv(rows.count, packing.fields() * PANEL_WORDS);
        int tiles = Math.ceilDiv(members, TILE * TILES_PER_PASS) * TILES_PER_PASS;
        long tops = ones * packing.half();
        for (int panel = 0; panel < panels; panel++) {
            kernel.mark(tops, rows.words, rowTerms, panel, codes.words, queryTerms, tiles, axes, marks);
        }
        return list(panels, tiles, maxPassed);
    }

    /** The places in the block of the rows that passed for a member. */
    public int[] passed(int member) {
        return passed[member];
    }

    public int count(int member) {
        return counts[member];
    }

    /** Restates |q|² + |r|² - 2 q·r ≤ reach² in units of the codes' dot product. */
    private boolean setTerms(PackedPoints codes, double[] reaches) {
        double ratio = rows.scale / codes.scale;
        boolean fits = ratio < MAX_SCALE_RATIO && ratio > 1 / MAX_SCALE_RATIO;
        for (int member = 0; fits && member < codes.count; member++) {
            double reach = reaches[member] + rowError + codes.errors[member];
            double limit = reach * reach / (2 * rows.scale * codes.scale);
            fits = limit < packing.half() - 2 * MARGIN;
            queryTerms[member] = ((long) Math.ceil(limit - codes.squares[member] / (2 * ratio)) + MARGIN) * ones;
        }
        Arrays.fill(queryTerms, codes.count, groupSize, -ones);
        for (int word = 0, row = 0; fits && row < rows.count; word++) {
            long terms = 0;
            for (int field = 0; field < packing.fields() && row < rows.count; field++) {
                terms += (long) (int) (rows.squares[row++] * (ratio / 2)) << (field * packing.bits());
            }
            rowTerms[word] = terms;
        }
        return fits;
    }

    private boolean list(int panels, int tiles, int maxPassed) {
        Arrays.fill(counts, 0);
        int total = 0;
        for (int at = 0; at < panels * tiles * LANES; at++) {
            if (marks[at] != 0) {
                total += Long.bitCount(marks[at]);
                if (total > maxPassed) {
                    return false;
                }
                list(marks[at], at / LANES / tiles * PANEL_WORDS + at % LANES, at / LANES % tiles * TILE);
            }
        }
        return true;
    }

    private void list(long bits, int firstWord, int firstMember) {
        for (; bits != 0; bits &= bits - 1) {
            int bit = Long.numberOfTrailingZeros(bits);
            int field = bit / packing.bits();
            int shift = (field + 1) * packing.bits() - 1 - bit;
            int row = (firstWord + shift % 2 * LANES) * packing.fields() + field;
            int member = firstMember + shift / 2;
            if (row < rows.count) {
                passed[member][counts[member]++] = row;
            }
        }
    }
}
