package dev.kith.internal.lsh;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.metric.Scorer;
import java.util.Arrays;

/**
 * Gathers rows from bucket after bucket until it has as many as the effort allows, so a query in a sparse region looks
 * farther. It then scores them in the order in which they are stored.
 */
final class LshSearcher implements Searcher {

    private final HashFunctions functions;
    private final HashTables buckets;
    private final ProbeSequence probes;
    private final CollisionEstimator collisions;
    private final Scorer scorer;
    private final double[] point;
    private final double[] positions;
    private final long[] gathered;
    private final int[] block = new int[Scorer.BLOCK];

    LshSearcher(LshEngine engine) {
        functions = engine.functions();
        buckets = engine.buckets();
        probes = new ProbeSequence(functions);
        collisions = new CollisionEstimator(functions, engine.distance());
        scorer = Scorer.of(engine.distance(), engine.rows());
        point = new double[engine.rows().dimensions()];
        positions = new double[functions.tables * functions.hashes];
        gathered = new long[Math.ceilDiv(buckets.size(), Long.SIZE)];
    }

    @Override
    public void search(double[] query, Collector collector) {
        System.arraycopy(query, 0, point, 0, point.length);
        functions.project(point, positions);
        long wanted = candidates(collector);
        if (wanted >= buckets.size()) {
            gatherAll(collector);
        } else {
            gather((int) wanted, collector);
        }
        scorer.bind(query);
        int count = 0;
        for (int word = 0; word < gathered.length; word++) {
            for (long bits = gathered[word]; bits != 0; bits &= bits - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                if (collector.allows(row)) {
                    block[count++] = row;
                }
                if (count == block.length) {
                    collector.offerAll(scorer, block, count);
                    count = 0;
                }
            }
        }
        collector.offerAll(scorer, block, count);
    }

    @Override
    public boolean fellShort(Collector found, double recall) {
        return candidates(found) < buckets.size()
                && found.size() > 0
                && collisions.recall(positions, probes.cost(), found) < recall;
    }

    private static long candidates(Collector collector) {
        return (long) collector.request().effort() * LshEngine.CANDIDATES_PER_EFFORT;
    }

    private void gatherAll(Collector collector) {
        Arrays.fill(gathered, -1L);
        gathered[gathered.length - 1] >>>= -buckets.size();
        collector.work().visited(buckets.size(), 0);
    }

    private void gather(int wanted, Collector collector) {
        Arrays.fill(gathered, 0);
        probes.start(positions);
        int found = 0;
        int probed = 0;
        long members = 0;
        // Every table's own bucket is read. Far from all rows the buckets are empty, so their number is limited too.
        for (; (probed < functions.tables || Math.max(found, probed) < wanted) && probes.advance(); probed++) {
            int table = probes.table();
            int slot = buckets.slot(probes.key());
            int start = buckets.start(table, slot);
            int end = buckets.start(table, slot + 1);
            for (int position = start; position < end; position++) {
                int row = buckets.member(table, position);
                long word = gathered[row >>> 6];
                found += (int) (~word >>> row) & 1;
                gathered[row >>> 6] = word | 1L << row;
            }
            members += end - start;
        }
        collector.work().visited(found, CostModel.lsh(positions.length, point.length, probed, members));
    }
}
