package dev.kith.spark.plan;

import dev.kith.spark.block.Shape;
import dev.kith.spark.block.Side;
import dev.kith.spark.search.Ask;
import dev.kith.spark.search.Search;
import dev.kith.spark.search.Shard;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** A whole side, copied to every executor. */
public final class Replica implements Serializable {
    private final Broadcast<Copy> copy;
    private final Shape shape;

    /** The tasks of an executor get the same object from a broadcast, and share an index through it. */
    private static final class Copy implements Serializable {
        private final byte[][] blocks;
        private transient @Nullable Shard shard;

        Copy(byte[][] blocks) {
            this.blocks = blocks;
        }

        synchronized Shard shard(Shape shape, Ask ask, long expectedQueries, int threads) {
            if (shard == null || !shard.ask().equals(ask)) {
                shard = new Shard(shape, Arrays.asList(blocks), ask, expectedQueries, threads);
            }
            return shard;
        }
    }

    public Replica(Side side) {
        JavaSparkContext spark = JavaSparkContext.fromSparkContext(side.blocks().context());
        this.copy = spark.broadcast(new Copy(side.blocks().collect().toArray(byte[][]::new)));
        this.shape = side.shape();
    }

    /** A task's search of these rows. The first task on an executor indexes them on the cores of those that wait. */
    public Search search(Ask ask, long expectedQueries, int executorCores) {
        int threads = Math.min(executorCores, Runtime.getRuntime().availableProcessors());
        return new Search(copy.value().shard(shape, ask, expectedQueries, threads));
    }

    Shape shape() {
        return shape;
    }

    Iterator<byte[]> iterator() {
        return Arrays.asList(copy.value().blocks).iterator();
    }
}
