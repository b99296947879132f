package dev.kith.spark.internal.block;

import java.io.Serializable;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partition;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.PartitionCoalescer;
import org.apache.spark.rdd.PartitionGroup;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.storage.StorageLevel;
import scala.Option;
import scala.Tuple2;
import scala.reflect.ClassTag;

/**
 * Moves blocks between tasks. Spark is told their true class, which makes it write them with Kryo. Its default
 * serializer would hold on to the last hundred blocks of every open stream.
 */
public final class BlockExchange {
    private static final ClassTag<byte[]> BYTES = ClassTag.apply(byte[].class);
    private static final ClassTag<Integer> INT = ClassTag.apply(int.class);

    private BlockExchange() {}

    /** Delivers each block to the partition that it is addressed to. */
    public static JavaRDD<byte[]> shuffle(JavaRDD<Tuple2<Integer, byte[]>> addressed, int partitions) {
        return new ShuffledRDD<>(addressed.rdd(), new HashPartitioner(partitions), INT, BYTES, BYTES)
                .toJavaRDD()
                .map(Tuple2::_2);
    }

    /** Keeps blocks on the executors' disks until nothing refers to them. */
    static JavaRDD<byte[]> keep(JavaRDD<byte[]> blocks) {
        return blocks.rdd().retag(BYTES).persist(StorageLevel.DISK_ONLY()).toJavaRDD();
    }

    /** The listed partitions, in that order. One that is listed twice is written once and read twice. */
    public static JavaRDD<byte[]> pick(JavaRDD<byte[]> blocks, int[] partitions) {
        return blocks.rdd()
                .coalesce(partitions.length, false, Option.apply(new Picker(partitions)), null)
                .toJavaRDD();
    }

    /** Spreads ids evenly over buckets, the same way in a task that is run again. */
    public static int bucket(long id, int buckets) {
        return buckets == 1 ? 0 : (int) Math.unsignedMultiplyHigh(XXH64.hashLong(id, 0), buckets);
    }

    private record Picker(int[] partitions) implements PartitionCoalescer, Serializable {
        @Override
        public PartitionGroup[] coalesce(int count, RDD<?> parent) {
            Partition[] all = parent.partitions();
            PartitionGroup[] groups = new PartitionGroup[count];
            for (int i = 0; i < count; i++) {
                groups[i] = new PartitionGroup(Option.empty());
                groups[i].partitions().addOne(all[partitions[i]]);
            }
            return groups;
        }
    }
}
