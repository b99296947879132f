package dev.kith.spark.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Metric;
import dev.kith.spark.JoinPlannerTest;
import dev.kith.spark.Points;
import dev.kith.spark.internal.block.JoinSide;
import java.util.List;
import org.junit.jupiter.api.Test;

class SkewTest {
    private static final int ROWS = 8_000;
    private static final int ROWS_PER_BLOCK = 500;

    private static List<Integer> rowsByPartition(JoinSide side, RegionLayout layout, RegionPartitions spread) {
        int rowBytes = side.shape().rowBytes();
        return PartitionedJoin.sendHome(side, layout.regions(), spread)
                .glom()
                .map(blocks -> blocks.stream().mapToInt(block -> block.length).sum() / rowBytes)
                .collect();
    }

    @Test
    void neitherDuplicatesNorCrowdedQueriesPileUpInOneTask() {
        Points stored = Points.of(ROWS, 2, 1, random -> random.nextInt(5) > 0 ? 0 : random.nextDouble(-1, 1));
        Points queries = Points.of(ROWS, 2, 2, random -> 0.9 + random.nextDouble() / 1_000);
        PreparedJoin join = JoinPlannerTest.join(queries, stored, Metric.EUCLIDEAN, ROWS_PER_BLOCK);
        RegionLayout layout = new JoinSample(join).bySpace();
        RegionPartitions lanes =
                SearchRound.of(layout.slices(), layout.homeQueries()).lanes();

        assertThat(rowsByPartition(join.stored(), layout, layout.slices()))
                .hasSizeLessThan(32)
                .allMatch(rows -> rows < 1.3 * ROWS_PER_BLOCK);
        assertThat(rowsByPartition(join.queries(), layout, lanes)).allMatch(rows -> rows < 1.3 * ROWS_PER_BLOCK);
    }
}
