package dev.kith.spark.internal.plan;

import dev.kith.spark.internal.block.BlockExchange;
import dev.kith.spark.internal.block.LazyIterators;
import dev.kith.spark.internal.block.ShuffleBuffer;
import dev.kith.spark.internal.search.QueryAnswer;
import dev.kith.spark.internal.search.ShardSearch.Hit;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;

/** Brings each query's partial answers together, in enough buckets for a task to hold the best k of its queries. */
record AnswerMerge(int k, int buckets) implements Serializable {
    private static final int BYTES_PER_ANSWER = 160;
    private static final int BYTES_PER_NEIGHBOR = 32;

    /** A limit on a radius may be far above what any query finds, and must not ask for a task per query. */
    private static final int MAX_BUCKETS_FOR_RADIUS = 10_000;

    static AnswerMerge of(PreparedJoin join) {
        long neighbors = Math.min(join.spec().k(), join.stored().size());
        double bytes = (double) join.queries().size() * (BYTES_PER_ANSWER + BYTES_PER_NEIGHBOR * neighbors);
        int buckets = join.budget().parts((long) bytes);
        boolean hasRadius = join.spec().radius() < Double.POSITIVE_INFINITY;
        long most = hasRadius
                ? Math.min(MAX_BUCKETS_FOR_RADIUS, join.queries().size())
                : join.queries().size();
        return new AnswerMerge(join.spec().k(), (int) Math.min(buckets, most));
    }

    /** The answers from hits on different stored rows. All that a radius holds needs no ranks, and so no merging. */
    static JavaRDD<QueryAnswer> all(PreparedJoin join, JavaRDD<Hit> hits) {
        if (!join.spec().isRanked()) {
            return hits.map(Hit::answer);
        }
        AnswerMerge merge = of(join);
        return merge.shuffle(hits).mapPartitions(blocks -> merge.of(List.of(blocks)));
    }

    int bucket(QueryAnswer answer) {
        return BlockExchange.bucket(answer.query(), buckets);
    }

    JavaRDD<byte[]> shuffle(JavaRDD<Hit> hits) {
        return BlockExchange.shuffle(
                hits.mapPartitions(part -> ShuffleBuffer.scatter(
                        part, buckets, (hit, shuffle) -> hit.answer().post(shuffle, bucket(hit.answer())))),
                buckets);
    }

    /** Merges one bucket, which may arrive in several streams. */
    Iterator<QueryAnswer> of(List<Iterator<byte[]>> streams) {
        Map<Long, QueryAnswer> best = new HashMap<>();
        for (Iterator<byte[]> blocks : streams) {
            LazyIterators.flatMap(blocks, QueryAnswer::unpack)
                    .forEachRemaining(answer -> best.merge(answer.query(), answer, (old, _) -> old.merge(answer, k)));
        }
        return best.values().iterator();
    }
}
