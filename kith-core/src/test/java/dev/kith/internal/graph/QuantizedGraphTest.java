package dev.kith.internal.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.internal.kernel.NodeKernel;
import dev.kith.internal.linalg.RandomRotation;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuantizedGraphTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 100, 130, 384})
    void theRotationKeepsLengthsAndSpreadsAnAxis(int dimensions) {
        RandomRotation rotation = RandomRotation.of(dimensions, 1);
        float[] axis = new float[dimensions];
        float[] rotated = new float[rotation.dimensions()];
        axis[dimensions - 1] = 1;
        new RandomRotation.Rotator(rotation).rotate(axis, 0, dimensions, rotated);
        double[] squares = IntStream.range(0, rotated.length)
                .mapToDouble(i -> rotated[i] * rotated[i])
                .toArray();
        assertThat(Arrays.stream(squares).sum()).isCloseTo(1, within(1e-5));
        assertThat(Arrays.stream(squares).max().orElseThrow()).isLessThan(8.0 / rotated.length);
    }

    @Test
    void theFrontierPollsInOrderBeyondItsArray() {
        Frontier frontier = new Frontier(NodeKernel.of(64, MemorySegment.NULL));
        PriorityQueue<Integer> oracle = new PriorityQueue<>();
        Random random = new Random(1);
        frontier.clear();
        for (int step = 0; step < 3000; step++) {
            frontier.makeRoom(1000);
            for (int i = step < 200 ? random.nextInt(33) : 0; i > 0; i--) {
                int node = random.nextInt(4000);
                frontier.add(node - 1999.5f, node, 1);
                oracle.add(node);
            }
            frontier.seal();
            assertThat(frontier.poll(1000)).isEqualTo(oracle.isEmpty() || oracle.peek() >= 3000 ? -1 : oracle.poll());
        }
    }

    /** Clusters whose radii span four orders of magnitude, like patches of photographs. */
    @ParameterizedTest
    @ValueSource(strings = {"hnsw", "hnsw:degree=20", "hnsw:degree=70"})
    void findsNeighboursAtEveryScaleOnFewRows(Method method) {
        Vectors all = clusters(6100);
        Vectors rows = all.slice(100, all.size());
        Vectors queries = all.slice(0, 100);
        Index index = Index.builder().method(method).build(rows);
        List<Neighbors> found = index.searchAll(queries, 10);
        double hits = 0;
        for (int query = 0; query < queries.size(); query++) {
            double[] distances = Metric.EUCLIDEAN.distances(queries.row(query), rows);
            Arrays.sort(distances);
            hits += found.get(query).stream()
                    .filter(near -> near.distance() <= distances[9])
                    .count();
        }
        assertThat(hits / 1000).isGreaterThan(0.95);
        assertThat(index.cost(queries, Query.nearest(10)).trueDistances()).isLessThan(40);
    }

    @Test
    void aFileHoldsTheSameGraphOnAnyNumberOfThreads(@TempDir Path folder) throws IOException {
        Vectors rows = clusters(3000);
        for (int threads : List.of(1, 3)) {
            Index.builder().method(Method.hnsw()).threads(threads).build(rows).save(folder.resolve(threads + ".kith"));
        }
        assertThat(folder.resolve("1.kith")).hasSameBinaryContentAs(folder.resolve("3.kith"));
        try (Index opened = Index.open(folder.resolve("1.kith"))) {
            Vectors queries = rows.slice(0, 50);
            assertThat(opened.searchAll(queries, 5))
                    .isEqualTo(Index.builder().method(Method.hnsw()).build(rows).searchAll(queries, 5));
        }
    }

    private static Vectors clusters(int size) {
        Random random = new Random(1);
        double[][] centres = new double[5][24];
        Arrays.stream(centres).forEach(centre -> Arrays.setAll(centre, _ -> 100 * random.nextGaussian()));
        return Vectors.generate(
                size,
                24,
                Precision.FLOAT,
                (row, point) -> Arrays.setAll(
                        point,
                        i -> centres[row % 5][i] + Math.pow(10, 1 - row % 5) * random.nextGaussian() / (1 + i / 4.0)));
    }
}
