package dev.kith.internal.segment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Neighbor;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;

/** Random adds, replacements, removals, saves, opens and searches, against a plain map. */
class RandomChangesTest {
    private static final int DIMENSIONS = 3;
    private static final int ID_RANGE = 3000;

    private final TreeMap<Long, double[]> map = new TreeMap<>();
    private Random random;
    private Index index;
    private long nextId;

    @TempDir
    Path directory;

    @EveryMethod
    void agreesWithAPlainMap(Method method) throws IOException {
        for (int seed = 0; seed < 3; seed++) {
            random = new Random(seed);
            map.clear();
            nextId = 0;
            long[] ids = someIds(seed * 600);
            index = Index.builder().method(method).build(remember(ids), ids);
            for (int step = 0; step < 100; step++) {
                change();
                checkRows();
                checkSearches(method);
            }
            index.close();
        }
    }

    private void change() throws IOException {
        int count = random.nextInt(6) == 0 ? random.nextInt(200) : 1 + random.nextInt(8);
        switch (random.nextInt(8)) {
            case 0, 1 -> {
                long first = nextId;
                assertThat(index.add(
                                remember(LongStream.range(first, first + count).toArray())))
                        .isEqualTo(first);
            }
            case 2 -> {
                long[] ids = Arrays.stream(someIds(count))
                        .filter(id -> !map.containsKey(id))
                        .toArray();
                index.add(remember(ids), ids);
            }
            case 3, 4 -> {
                long[] ids = someIds(count);
                index.put(remember(ids), ids);
            }
            case 5, 6 -> {
                long[] ids = someIds(3 * count);
                int before = map.size();
                Arrays.stream(ids).forEach(map::remove);
                assertThat(index.remove(ids)).isEqualTo(before - map.size());
            }
            default -> reopen();
        }
    }

    private void reopen() throws IOException {
        Path path = directory.resolve("index.kith");
        Vectors points = Vectors.of(new double[][] {point(), point()});
        List<Neighbors> before = index.searchAll(points, 10);
        index.save(path);
        index.close();
        index = Index.open(path);
        assertThat(index.searchAll(points, 10)).isEqualTo(before);
    }

    private void checkRows() {
        assertThat(index.ids())
                .isEqualTo(map.keySet().stream().mapToLong(id -> id).toArray());
        assertThat(index.size()).isEqualTo(map.size());
        for (long id : someIds(10)) {
            assertThat(index.contains(id)).isEqualTo(map.containsKey(id));
            if (map.containsKey(id)) {
                assertThat(index.vector(id)).isEqualTo(map.get(id));
            }
        }
        double[] low = point();
        double[] high = Arrays.stream(low).map(value -> value + 4).toArray();
        assertThat(index.inBox(low, high))
                .isEqualTo(map.keySet().stream()
                        .filter(id -> inside(map.get(id), low, high))
                        .mapToLong(id -> id)
                        .toArray());
    }

    private void checkSearches(Method method) {
        double[] point = point();
        int k = random.nextBoolean() ? 1 + random.nextInt(20) : Integer.MAX_VALUE;
        double radius = k == Integer.MAX_VALUE ? random.nextInt(5) : Double.POSITIVE_INFINITY;
        boolean isFiltered = random.nextBoolean();
        LongPredicate allowed = id -> !isFiltered || id % 3 == 0;
        Query query = isFiltered
                ? Query.within(radius).limit(k).where(allowed)
                : Query.within(radius).limit(k);
        List<Neighbor> all = map.entrySet().stream()
                .filter(row -> allowed.test(row.getKey()))
                .map(row -> new Neighbor(row.getKey(), distance(point, row.getValue())))
                .filter(near -> near.distance() <= radius)
                .sorted(Comparator.comparingDouble(Neighbor::distance).thenComparingLong(Neighbor::id))
                .toList();
        List<Neighbor> nearest = all.subList(0, Math.min(k, all.size()));
        Vectors batch = Vectors.of(point, DIMENSIONS);
        for (Neighbors found : List.of(
                index.search(point, query), index.searchAll(batch, query).getFirst())) {
            List<Neighbor> listed = found.stream().toList();
            if (method.isExact()) {
                assertThat(listed).isEqualTo(nearest);
            } else {
                assertThat(listed)
                        .isEqualTo(all.stream().filter(listed::contains).toList());
                assertThat(listed.size()).isBetween(k == Integer.MAX_VALUE ? 0 : nearest.size(), nearest.size());
            }
        }
        assertThat(index.count(point, query))
                .isEqualTo(index.search(point, query).size());
        assertThat(index.countAll(batch, query))
                .containsExactly(index.searchAll(batch, query).getFirst().size());
    }

    private long[] someIds(int count) {
        return random.longs(-100, ID_RANGE).distinct().limit(count).toArray();
    }

    /** Makes a row for each id, and puts it in the map. */
    private Vectors remember(long[] ids) {
        double[][] points = new double[ids.length][];
        for (int row = 0; row < ids.length; row++) {
            points[row] = point();
            map.put(ids[row], points[row]);
            nextId = Math.max(nextId, ids[row] + 1);
        }
        return Vectors.of(points);
    }

    /** Whole coordinates give many ties, and distances that do not depend on the order of summing. */
    private double[] point() {
        return random.ints(DIMENSIONS, 0, 12).asDoubleStream().toArray();
    }

    private static double distance(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += (a[i] - b[i]) * (a[i] - b[i]);
        }
        return Math.sqrt(sum);
    }

    private static boolean inside(double[] point, double[] low, double[] high) {
        for (int i = 0; i < point.length; i++) {
            if (point[i] < low[i] || point[i] > high[i]) {
                return false;
            }
        }
        return true;
    }
}
