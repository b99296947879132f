package dev.kith.internal.lsh;

import dev.kith.internal.kernel.Reduction;
import dev.kith.internal.kernel.ReductionKernel;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.stream.IntStream;

/**
 * The hash functions of all tables. Each projects a point onto a random direction and cuts that line into cells: two
 * for cosine (Charikar, 2002), and intervals of one width for a norm (Datar and others, 2004).
 *
 * <p>A table's key is the sum of its cells, each times a random number. So the key of an adjacent bucket is one
 * addition away.
 */
final class HashFunctions {
    static final int MAX_HASHES = 32;

    final int hashes;
    final int tables;
    final boolean isAngular;

    private final Rows directions;
    private final double[] centre;
    private final double[] offsets;
    private final long[] weights;
    private final double width;
    private final ReductionKernel product;
    private final int[] everyDirection;

    /** Takes a direction, an offset and a weight for each hash, table after table. */
    HashFunctions(
            Distance distance,
            int hashes,
            Rows directions,
            double[] centre,
            double[] offsets,
            long[] weights,
            double width) {
        this.hashes = hashes;
        this.tables = directions.size() / hashes;
        this.isAngular = distance instanceof Distance.Cosine;
        this.directions = directions;
        this.centre = centre;
        this.offsets = offsets;
        this.weights = weights;
        this.width = width;
        this.product = ReductionKernel.of(
                Reduction.PRODUCT, directions.data(), directions.encoding(), directions.dimensions());
        this.everyDirection = IntStream.range(0, directions.size()).toArray();
    }

    static HashFunctions open(Sections sections, Distance distance) {
        return new HashFunctions(
                distance,
                sections.ints("hashes")[0],
                Rows.open(sections.under("directions")),
                sections.doubles("centre"),
                sections.doubles("offsets"),
                sections.longs("weights"),
                sections.doubles("width")[0]);
    }

    void save(Sections sections) {
        directions.save(sections.under("directions"));
        sections.put("hashes", new int[] {hashes})
                .put("centre", centre)
                .put("offsets", offsets)
                .put("weights", weights)
                .put("width", new double[] {width});
    }

    /** Writes where a point falls on each line, in widths of a cell. The point is overwritten. */
    void project(double[] point, double[] positions) {
        if (isAngular) {
            Points.direction(point, point);
        }
        for (int i = 0; i < point.length; i++) {
            point[i] = (point[i] - centre[i]) / width;
        }
        product.rows(directions.data(), everyDirection, everyDirection.length, point, positions);
        for (int i = 0; i < offsets.length; i++) {
            positions[i] += offsets[i];
        }
    }

    /** The factor on the query's position around which rows at a true distance fall on a line. */
    double pull(double distance) {
        return isAngular ? 1 - distance : 1;
    }

    /** The scale of their scatter around that, in widths of a cell. */
    double scatter(double distance) {
        return isAngular ? Math.sqrt(Math.max(0, distance * (2 - distance))) : distance / width;
    }

    long cell(double position) {
        return isAngular ? (position < 0 ? -1 : 0) : (long) Math.floor(position);
    }

    long weight(int line) {
        return weights[line];
    }

    long key(double[] positions, int table) {
        long key = 0;
        for (int line = table * hashes; line < (table + 1) * hashes; line++) {
            key += cell(positions[line]) * weights[line];
        }
        return key;
    }
}
