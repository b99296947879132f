package dev.kith.spark.internal.search;

import dev.kith.Vectors;
import dev.kith.spark.internal.block.JoinSide;
import dev.kith.spark.internal.block.RowBlock;
import dev.kith.spark.internal.block.RowFormat;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some of a join's queries, on which each approximate index calibrates its recall. Equal samples are equal values. */
public final class QuerySample implements Serializable {
    private static final int QUERIES = 500;
    private static final int MAX_BYTES = 1 << 22;

    /** Fewer queries would estimate a recall worse than the stored rows do. */
    private static final int MIN_GROUP_QUERIES = 32;

    private final RowFormat shape;
    private final byte[][] blocks;

    QuerySample(JoinSide queries) {
        shape = queries.shape();
        blocks = queries.sample(Math.clamp(MAX_BYTES / shape.rowBytes(), MIN_GROUP_QUERIES, QUERIES))
                .toArray(byte[][]::new);
    }

    /** The queries of a group, or all if it has too few. They are in the order of their ids. */
    Vectors points(int group) {
        RowBlock all = RowBlock.byId(
                shape,
                Stream.of(blocks).map(bytes -> new RowBlock(shape, bytes)).toList());
        int[] own = IntStream.range(0, all.size())
                .filter(row -> all.group(row) == group)
                .toArray();
        IntStream rows = own.length < MIN_GROUP_QUERIES ? IntStream.range(0, all.size()) : IntStream.of(own);
        return Vectors.of(rows.mapToObj(row -> all.point(row, new double[shape.dimensions()]))
                .toArray(double[][]::new));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QuerySample that && shape.equals(that.shape) && Arrays.deepEquals(blocks, that.blocks);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(blocks);
    }
}
