package dev.kith.spark.plan;

import dev.kith.spark.block.Exchange;
import dev.kith.spark.block.Lazily;
import dev.kith.spark.block.Outbox;
import dev.kith.spark.search.Answer;
import dev.kith.spark.search.Search.Hit;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaRDD;

/** Brings each query's partial answers together, in enough buckets for a task to hold the best k of its queries. */
record Merge(int k, int buckets) implements Serializable {
    private static final int BYTES_PER_ANSWER = 160;
    private static final int BYTES_PER_NEIGHBOR = 24;

    /** A limit on a radius may be far above what any query finds, and must not ask for a task per query. */
    private static final int MAX_BUCKETS_FOR_RADIUS = 10_000;

    static Merge of(Join join) {
        long neighbors = Math.min(join.ask().k(), join.stored().size());
        double bytes = (double) join.queries().size() * (BYTES_PER_ANSWER + BYTES_PER_NEIGHBOR * neighbors);
        int buckets = join.budget().parts((long) bytes);
        boolean hasRadius = join.ask().radius() < Double.POSITIVE_INFINITY;
        long most = hasRadius
                ? Math.min(MAX_BUCKETS_FOR_RADIUS, join.queries().size())
                : join.queries().size();
        return new Merge(join.ask().k(), (int) Math.min(buckets, most));
    }

    /** The answers from hits on different stored rows. All that a radius holds needs no ranks, and so no merging. */
    static JavaRDD<Answer> all(Join join, JavaRDD<Hit> hits) {
        if (!join.ask().isRanked()) {
            return hits.map(Hit::answer);
        }
        Merge merge = of(join);
        return merge.shuffle(hits).mapPartitions(blocks -> merge.of(List.of(blocks)));
    }

    int bucket(Answer answer) {
        return Exchange.bucket(answer.query(), buckets);
    }

    JavaRDD<byte[]> shuffle(JavaRDD<Hit> hits) {
        return Exchange.shuffle(
                hits.mapPartitions(part -> Outbox.scatter(
                        part, buckets, (hit, outbox) -> hit.answer().post(outbox, bucket(hit.answer())))),
                buckets);
    }

    /** Merges one bucket, which may arrive in several streams. */
    Iterator<Answer> of(List<Iterator<byte[]>> streams) {
        Map<Long, Answer> best = new HashMap<>();
        for (Iterator<byte[]> blocks : streams) {
            Lazily.flatMap(blocks, Answer::unpack)
                    .forEachRemaining(answer -> best.merge(answer.query(), answer, (old, _) -> old.merge(answer, k)));
        }
        return best.values().iterator();
    }
}
