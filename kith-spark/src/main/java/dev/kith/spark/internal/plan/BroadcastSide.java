package dev.kith.spark.internal.plan;

import dev.kith.spark.internal.block.JoinSide;
import dev.kith.spark.internal.block.RowFormat;
import dev.kith.spark.internal.search.JoinSpec;
import dev.kith.spark.internal.search.Shard;
import dev.kith.spark.internal.search.ShardSearch;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** A whole side, copied to every executor. */
public final class BroadcastSide implements Serializable {
    private final Broadcast<Copy> copy;
    private final RowFormat shape;

    /** The tasks of an executor get the same object from a broadcast, and share an index through it. */
    private static final class Copy implements Serializable {
        private final byte[][] blocks;
        private transient @Nullable Shard shard;

        Copy(byte[][] blocks) {
            this.blocks = blocks;
        }

        synchronized Shard shard(RowFormat shape, JoinSpec spec, long expectedQueries, int threads) {
            if (shard == null || !shard.spec().equals(spec)) {
                shard = new Shard(shape, Arrays.asList(blocks), spec, expectedQueries, threads);
            }
            return shard;
        }
    }

    public BroadcastSide(JoinSide side) {
        JavaSparkContext spark = JavaSparkContext.fromSparkContext(side.blocks().context());
        this.copy = spark.broadcast(new Copy(side.blocks().collect().toArray(byte[][]::new)));
        this.shape = side.shape();
    }

    /** A task's search of these rows. The first task on an executor indexes them on the cores of those that wait. */
    public ShardSearch search(JoinSpec spec, long expectedQueries, int executorCores) {
        int threads = Math.min(executorCores, Runtime.getRuntime().availableProcessors());
        return new ShardSearch(copy.value().shard(shape, spec, expectedQueries, threads));
    }

    RowFormat shape() {
        return shape;
    }

    Iterator<byte[]> iterator() {
        return Arrays.asList(copy.value().blocks).iterator();
    }
}
