package dev.kith.spark;

import static dev.kith.spark.LocalSpark.SPARK;
import static dev.kith.spark.Points.pairs;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Metric;
import dev.kith.Query;
import dev.kith.spark.Points.Pair;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every plan gives the ids and distances of Kith on one machine. */
class PlansTest {
    private static final Points STORED = Points.lattice(1_500, 3, 1);
    private static final Points QUERIES = Points.of(300, 3, 2, random -> random.nextInt(-16, 17) / 2.0);

    @ParameterizedTest
    @EnumSource
    void nearestRowsDoNotDependOnThePartitions(Plan plan) {
        List<Pair> expected = STORED.neighborsOf(QUERIES, Metric.EUCLIDEAN, Query.nearest(7));
        for (int partitions : new int[] {1, 3, 8}) {
            NeighborJoin join = NeighborJoin.nearest(7).plan(plan).partitions(partitions);
            assertThat(pairs(join.join(QUERIES.frame(partitions), STORED.frame(1 + partitions / 2))))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @EnumSource(names = "AUTO", mode = EnumSource.Mode.EXCLUDE)
    void aRadiusIncludesItsEdgeAndMayBeLimited(Plan plan) {
        NeighborJoin join = NeighborJoin.within(5).plan(plan).blockBytes(16_000);
        Dataset<Row> all = join.join(QUERIES.frame(2), STORED.frame(2));
        assertThat(all.columns()).containsExactly("query", "id", "distance");
        assertThat(pairs(all)).isEqualTo(STORED.neighborsOf(QUERIES, Metric.EUCLIDEAN, Query.within(5)));
        assertThat(pairs(join.limit(150).join(QUERIES.frame(2), STORED.frame(2))))
                .isEqualTo(STORED.neighborsOf(
                        QUERIES, Metric.EUCLIDEAN, Query.within(5).limit(150)));
    }

    @ParameterizedTest
    @EnumSource(names = "AUTO", mode = EnumSource.Mode.EXCLUDE)
    void aSelfJoinLeavesOutTheRowButNotItsDuplicates(Plan plan) {
        Points rows = Points.of(900, 2, 3, random -> random.nextInt(5) > 0 ? 0 : random.nextGaussian());
        assertThat(pairs(NeighborJoin.nearest(4).plan(plan).partitions(6).selfJoin(rows.frame(2))))
                .isEqualTo(rows.neighborsOfEach(Query.nearest(4)));
    }

    @Test
    void aRadiusSelfJoinGivesEachPairBothWays() {
        assertThat(pairs(NeighborJoin.within(1).plan(Plan.SPACE).partitions(4).selfJoin(STORED.frame(2))))
                .isEqualTo(STORED.neighborsOfEach(Query.within(1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"manhattan", "chebyshev", "minkowski:3", "cosine", "dot", "haversine", "hamming"})
    void spaceIsCutRightlyForEveryMetric(String name) {
        Metric metric = Metric.parse(name);
        Points stored = Points.of(600, 2, 4, random -> 15 * random.nextInt(-6, 7));
        Points queries = Points.of(200, 2, 5, random -> 5 * random.nextInt(-18, 19));
        NeighborJoin join =
                NeighborJoin.nearest(9).metric(metric).plan(Plan.SPACE).partitions(5);
        assertThat(pairs(join.join(queries.frame(1), stored.frame(1))))
                .isEqualTo(stored.neighborsOf(queries, metric, Query.nearest(9)));
    }

    @ParameterizedTest
    @EnumSource(names = "AUTO", mode = EnumSource.Mode.EXCLUDE)
    void groupsOfAnySizeConfineNeighbours(Plan plan) {
        // Half of the rows are in one group, the others in groups of a few, and some queries in groups without rows.
        LongUnaryOperator group = id -> id % 2 == 0 ? -1 : Math.floorMod(id, 997);
        Index index = STORED.index(Metric.EUCLIDEAN);
        Points queries = Points.lattice(1_800, 3, 6);
        List<Pair> expected = IntStream.range(0, queries.rows().length)
                .boxed()
                .flatMap(row -> index
                        .search(
                                queries.rows()[row],
                                Query.nearest(3)
                                        .where(id -> group.applyAsLong(id) == group.applyAsLong(Points.id(row))))
                        .stream()
                        .map(near -> new Pair(Points.id(row), near.id(), near.distance())))
                .sorted(Comparator.comparingLong(Pair::query))
                .toList();
        String shop = "if(id % 2 = 0, null, concat('shop ', pmod(id, 997))) as shop";
        NeighborJoin join = NeighborJoin.nearest(3).group("shop").plan(plan).partitions(6);
        assertThat(pairs(join.join(
                        queries.frame(2).selectExpr("*", shop), STORED.frame(2).selectExpr("*", shop))))
                .isEqualTo(expected);
    }

    @Test
    void kMayExceedARegionAndAllRows() {
        Points stored = Points.uniform(40, 2, 7);
        Points queries = Points.uniform(5, 2, 8);
        for (int k : new int[] {25, Integer.MAX_VALUE}) {
            NeighborJoin join = NeighborJoin.nearest(k).plan(Plan.SPACE).partitions(4);
            assertThat(pairs(join.join(queries.frame(8), stored.frame(1))))
                    .isEqualTo(stored.neighborsOf(queries, Metric.EUCLIDEAN, Query.nearest(k)));
        }
    }

    @Test
    void aTargetRecallIsMetWithTrueDistancesInWhateverOrderTheRowsArrive() {
        // With fewer rows or queries in a task, Kith would search exactly.
        Points stored = Points.of(20_000, 16, 9, Random::nextGaussian);
        Points queries = Points.of(5_000, 16, 10, Random::nextGaussian);
        NeighborJoin join = NeighborJoin.nearest(5).targetRecall(0.8).plan(Plan.BLOCKS);
        List<Pair> found = pairs(join.join(queries.frame(1), stored.frame(2)));
        List<Pair> truth =
                stored.neighborsOf(new Points(Arrays.copyOf(queries.rows(), 400)), Metric.EUCLIDEAN, Query.nearest(5));
        assertThat(found).hasSize(25_000);
        assertThat((double) truth.stream()
                                .filter(new HashSet<>(found)::contains)
                                .count()
                        / truth.size())
                .isStrictlyBetween(0.78, 1.0);
        assertThat(pairs(join.join(queries.frame(1), stored.frame(2).repartition(3))))
                .isEqualTo(found);
    }

    @Test
    void aTargetRecallHoldsForQueriesUnlikeTheRows() {
        // Rows in a few tight clumps are easy to find from each other, and hard to find from between the clumps.
        Points stored = Points.of(
                20_000,
                16,
                9,
                random -> random.nextInt(8) == 0 ? 4 + random.nextGaussian() / 9 : random.nextGaussian() / 9);
        Points queries = Points.of(5_000, 16, 10, random -> 3 * random.nextGaussian());
        Set<Pair> found =
                new HashSet<>(pairs(NeighborJoin.nearest(5).targetRecall(0.9).join(queries.frame(1), stored.frame(1))));
        List<Pair> truth =
                stored.neighborsOf(new Points(Arrays.copyOf(queries.rows(), 400)), Metric.EUCLIDEAN, Query.nearest(5));
        assertThat((double) truth.stream().filter(found::contains).count() / truth.size())
                .isGreaterThan(0.88);
    }

    @Test
    void tasksThatFailAreRetriedWithTheSameResult() {
        FilterFunction<Row> failMidway = row -> {
            if (row.getLong(0) % 50 == 49) {
                FlakyCodec.failFirstAttempt();
            }
            return true;
        };
        SPARK.sparkContext().setLocalProperty(FlakyCodec.ON, "yes");
        try {
            NeighborJoin join = NeighborJoin.nearest(7).plan(Plan.SPACE).partitions(4);
            assertThat(pairs(join.join(QUERIES.frame(2), STORED.frame(2).filter(failMidway))
                            .filter(failMidway)))
                    .isEqualTo(STORED.neighborsOf(QUERIES, Metric.EUCLIDEAN, Query.nearest(7)));
        } finally {
            SPARK.sparkContext().setLocalProperty(FlakyCodec.ON, null);
        }
        // Reading, routing each side, both rounds and the merge.
        assertThat(FlakyCodec.FAILED_STAGES).hasSizeGreaterThanOrEqualTo(6);
    }
}
