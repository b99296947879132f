package dev.kith.spark.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Metric;
import dev.kith.spark.PlannerTest;
import dev.kith.spark.Points;
import dev.kith.spark.block.Side;
import java.util.List;
import org.junit.jupiter.api.Test;

class SkewTest {
    private static final int ROWS = 8_000;
    private static final int ROWS_PER_BLOCK = 500;

    private static List<Integer> rowsByPartition(Side side, Layout layout, Spread spread) {
        int rowBytes = side.shape().rowBytes();
        return Partitioned.sendHome(side, layout.regions(), spread)
                .glom()
                .map(blocks -> blocks.stream().mapToInt(block -> block.length).sum() / rowBytes)
                .collect();
    }

    @Test
    void neitherDuplicatesNorCrowdedQueriesPileUpInOneTask() {
        Points stored = Points.of(ROWS, 2, 1, random -> random.nextInt(5) > 0 ? 0 : random.nextDouble(-1, 1));
        Points queries = Points.of(ROWS, 2, 2, random -> 0.9 + random.nextDouble() / 1_000);
        Join join = PlannerTest.join(queries, stored, Metric.EUCLIDEAN, ROWS_PER_BLOCK);
        Layout layout = new Survey(join).bySpace();
        Spread lanes = Round.of(layout.slices(), layout.residents()).lanes();

        assertThat(rowsByPartition(join.stored(), layout, layout.slices()))
                .hasSizeLessThan(32)
                .allMatch(rows -> rows < 1.3 * ROWS_PER_BLOCK);
        assertThat(rowsByPartition(join.queries(), layout, lanes)).allMatch(rows -> rows < 1.3 * ROWS_PER_BLOCK);
    }
}
