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
import dev.kith.internal.linalg.RandomRotation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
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
    void theFrontierPollsEachNodeOnceWithTheBestFirst() {
        Frontier frontier = new Frontier(4000);
        TreeSet<Integer> open = new TreeSet<>();
        Set<Integer> polled = new HashSet<>();
        Random random = new Random(1);
        int[] best = new int[4];
        frontier.clear();
        for (int step = 0; step < 1500; step++) {
            for (int i = step < 200 ? random.nextInt(33) : 0; i > 0; i--) {
                int node = random.nextInt(4000);
                frontier.add(node - 1999.5f, node, 1000);
                if (node < 3000 && !polled.contains(node)) {
                    open.add(node);
                }
            }
            int wanted = 1 + step % 4;
            int count = frontier.poll(1000, best, wanted);
            assertThat(count).isEqualTo(Math.min(wanted, open.size()));
            if (wanted == 1 && count == 1) {
                assertThat(best[0]).isEqualTo(open.first());
            }
            for (int i = 0; i < count; i++) {
                assertThat(open.remove(best[i])).isTrue();
                polled.add(best[i]);
            }
        }
        assertThat(open).isEmpty();
    }

    /** Pixels of few degrees of freedom, which a graph projects. Half of the queries are not whole numbers. */
    @Test
    void rowsOfByteValuesGetTheirTrueDistancesFromFewerBytes(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        double[][] patterns = new double[12][400];
        Arrays.stream(patterns).forEach(pattern -> Arrays.setAll(pattern, _ -> 20 * random.nextGaussian()));
        double[][] images = new double[9040][400];
        for (double[] image : images) {
            double[] weights = random.doubles(patterns.length, -2, 2).toArray();
            for (int i = 0; i < image.length; i++) {
                for (int pattern = 0; pattern < weights.length; pattern++) {
                    image[i] += weights[pattern] * patterns[pattern][i];
                }
                image[i] = Math.clamp(Math.rint(100 + image[i]), 0, 255);
            }
        }
        Vectors rows = Vectors.of(Arrays.copyOfRange(images, 40, images.length)).to(Precision.FLOAT);
        Path file = folder.resolve("pixels.kith");
        Index.builder().method(Method.hnsw()).build(rows).save(file);
        assertThat(Files.size(file)).isBetween(9000L * (5 * 400 + 640), 9000L * (5 * 400 + 1100));
        try (Index index = Index.open(file)) {
            for (int query = 0; query < 40; query++) {
                images[query][query] += new double[] {0, 0.5, 0, 256}[query % 4];
                double[] distances = Metric.EUCLIDEAN.distances(images[query], rows);
                Neighbors found = index.search(images[query], 5);
                assertThat(found.distance(0))
                        .isEqualTo(Arrays.stream(distances).min().orElseThrow());
                found.stream().forEach(near -> assertThat(near.distance()).isEqualTo(distances[(int) near.id()]));
            }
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
