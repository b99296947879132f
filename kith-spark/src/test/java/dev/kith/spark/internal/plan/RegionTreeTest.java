package dev.kith.spark.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.spark.internal.block.RowBlock;
import dev.kith.spark.internal.block.RowFormat;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RegionTreeTest {
    private static final int ROWS = 60;

    @Provide
    Arbitrary<Metric> metrics() {
        return Arbitraries.of(
                        "euclidean", "manhattan", "chebyshev", "minkowski:1.5", "minkowski:40", "cosine", "haversine")
                .map(Metric::parse);
    }

    @Provide
    Arbitrary<Double> scales() {
        return Arbitraries.of(Double.MIN_VALUE, 1e-200, 1e-9, 1.0, 45.0, 1e200, 4e307);
    }

    @Property(seed = "1", tries = 300)
    void aBoundNeverExcludesTheRegionOfARowWithinIt(
            @ForAll("metrics") Metric metric, @ForAll("scales") double scale, @ForAll long seed) {
        Random random = new Random(seed);
        boolean isGlobe = metric.equals(Metric.HAVERSINE);
        int dimensions = isGlobe ? 2 : random.nextInt(1, 5);
        RowFormat shape = new RowFormat(dimensions, Precision.DOUBLE, false, false);
        double[][] points = new double[ROWS][dimensions];
        byte[] bytes = new byte[ROWS * shape.rowBytes()];
        ByteBuffer packed = RowBlock.reader(bytes);
        for (double[] point : points) {
            packed.putLong(0);
            for (int column = 0; column < dimensions; column++) {
                double value = scale * (random.nextBoolean() ? random.nextInt(-4, 5) : random.nextDouble(-4, 4));
                point[column] = isGlobe && column == 0 ? Math.clamp(value, -90, 90) : value;
                packed.putDouble(point[column]);
            }
        }
        RowBlock block = new RowBlock(shape, bytes);
        RegionTree regions = RegionSplitter.cut(block, metric.geometry(), 2);
        RegionTree.Finder finder = regions.new Finder(dimensions);
        Vectors all = Vectors.of(points);
        for (int query = 0; query < ROWS; query++) {
            double[] distances = metric.distances(points[query], all);
            for (int row = 0; row < ROWS; row++) {
                BitSet reached = new BitSet();
                finder.at(block, query).within(distances[row], reached::set);
                assertThat(reached.get(finder.at(block, row).home())).isTrue();
            }
        }
    }
}
