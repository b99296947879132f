package dev.kith.internal.cost;

import dev.kith.internal.kernel.Packing;
import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;

/**
 * The modelled nanoseconds of each step of a search, on a core with 512-bit vectors. Searchers count their steps at
 * these prices, and planners compare the totals. So no choice reads a clock, and only the ratios matter.
 */
public final class CostModel {
    /** Scanning one stage of one panel of 8-bit codes. */
    public static final double STAGE = 12;

    /** Starting on an inverted list. */
    public static final double LIST = 25;

    /** Taking a row into a buffer of candidates, with its share of the cuts. */
    public static final double BUFFERED = 20;

    /** Visiting a node or a leaf of a ball tree, without its distances. */
    public static final double BALL_STEP = 30;

    /** Scanning a leaf of a KD-tree for a packet of queries. */
    public static final double PACKET_LEAF = 60;

    /** Testing a row against a filter, in row order. */
    public static final double FILTER_TEST = 3;

    /** Testing a row in no order, so that the filter misses the cache. */
    public static final double SCATTERED_FILTER_TEST = 15;

    /** Reaching a row in an exact engine, and finding that it fails the filter. */
    public static final double REJECTED_ROW = 20;

    /** Adding one posting of a sparse column to its row. */
    public static final double POSTING = 0.8;

    /** Past this many axes, the loops of a KD-tree are not unrolled, and a step reads more than a few cache lines. */
    private static final int KD_UNROLLED_AXES = 8;

    private CostModel() {}

    /** One true distance to a row that is in the cache. */
    public static double trueDistance(Rows rows) {
        return 8 + 0.04 * rows.rowBytes();
    }

    /** Fetching a candidate's row from memory, and re-ranking it. */
    public static double candidate(int dimensions) {
        return 60 + 0.4 * dimensions;
    }

    /** Waiting for a candidate's row to come from memory, beside its true distance. */
    public static double fetch(Rows rows) {
        return 35 + 0.04 * rows.rowBytes();
    }

    /** One row of a plain scan, in a batch. Maxima take twice as long as sums. */
    public static double flatRow(Rows rows, Distance distance) {
        boolean takesMaxima =
                distance instanceof Distance.Norm norm && norm.reduction().term() == Reduction.Term.LARGEST;
        return (takesMaxima ? 2 : 1) * (8 + rows.dimensions() / 16.0);
    }

    /** Counting the ones in this many bit planes of a block of rows. */
    public static double bitPlanes(int planes) {
        return 30 + 0.7 * planes;
    }

    /** Bounding Gower's distance to one row. */
    public static double gowerRow(int dimensions) {
        return 0.1 * (1 + dimensions);
    }

    /** An exact scan of 8-bit codes, in a batch. */
    public static double quantizedScan(int lists, double scannedRows, int dimensions) {
        return 3000 + 5.0 * lists + scannedRows * code(dimensions);
    }

    /** Visiting a node or a leaf of a KD-tree. */
    public static double kdStep(int dimensions) {
        return 14 + 2.5 * dimensions + 4.5 * Math.max(0, dimensions - KD_UNROLLED_AXES);
    }

    /** All stages of one row's 8-bit code. */
    public static double code(int dimensions) {
        return 0.05 + dimensions / 85.0;
    }

    /** Coding a query for a list of 6-bit residuals, and scanning this many rows, in a batch. */
    public static double residualList(int rows, int dimensions) {
        return 60 + 0.4 * dimensions + rows * sixBitRow(dimensions);
    }

    /** One row of a tile of 6-bit codes, for one query. */
    public static double sixBitRow(int dimensions) {
        return 0.2 + dimensions / 130.0;
    }

    /** One row of a matrix product of floats, for one query. */
    public static double floatRow(int dimensions) {
        return 0.15 + dimensions / 80.0;
    }

    /** One row of a product of packed codes, for one query. */
    public static double packedRow(Packing packing, int dimensions) {
        return dimensions / (40.0 * packing.fields());
    }

    /** The share of the rows that packed codes may pass, at a true distance each, and still beat the next finer way. */
    public static double maxPassRate(Packing packing, Rows rows) {
        int dimensions = rows.dimensions();
        double finer = packing == Packing.FOUR ? packedRow(Packing.THREE, dimensions) : floatRow(dimensions);
        return (finer - packedRow(packing, dimensions)) / (4 + 0.8 * trueDistance(rows));
    }

    /** An exact scan of a few rows by a matrix product, in a batch. */
    public static double blockScan(int rows, int dimensions) {
        return 500 + rows * floatRow(dimensions);
    }

    /** One distance between points of floats. */
    public static double floatDistance(int dimensions) {
        return 10 + 0.1 * dimensions;
    }

    /** Choosing the least of some estimates. */
    public static double selection(int estimates, int chosen) {
        return 50 + 0.4 * estimates + 8.0 * chosen;
    }

    /** Quantizing a query to 8 bits. */
    public static double quantizeQuery(int stages) {
        return 20 + 15.0 * stages;
    }

    /** What each query of a quantized method costs once, without a projection. */
    public static double query(int dimensions) {
        return 800 + dimensions;
    }

    public static double projection(int dimensions, int axes) {
        return dimensions * (double) axes / 80;
    }

    /** Filling a query's look-up tables for product codes of 4 or 8 bits. */
    public static double pqTables(int bits, int entries) {
        return (bits == 4 ? 0.5 : 0.3) * entries;
    }

    /** Estimating a block of rows from product codes of 4 or 8 bits. */
    public static double pqBlock(int bits, int rows, int codeBytes) {
        return bits == 4 ? 10 + 1.5 * codeBytes : rows * (1 + 0.4 * codeBytes);
    }

    /** A walk through a quantized graph, which fetches some nodes from memory and estimates blocks of edges. */
    public static double graph(int nodes, long nodeBytes, int blocks, int dimensions) {
        return nodes * (70 + nodeBytes / 12.0) + blocks * (10 + dimensions / 8.0);
    }

    /** Fetching and scoring a graph node's row. */
    public static double graphRow(Rows rows) {
        return 2 * trueDistance(rows);
    }

    /** Hashing a query, probing buckets and gathering their members. */
    public static double lsh(int hashes, int dimensions, int buckets, long members) {
        return 0.15 * hashes * dimensions + 100.0 * buckets + 2.0 * members;
    }
}
