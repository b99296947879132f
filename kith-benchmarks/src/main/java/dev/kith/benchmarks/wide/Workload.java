package dev.kith.benchmarks.wide;

import dev.kith.Filter;
import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Neighbors;
import dev.kith.Query;
import dev.kith.Store;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Searches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A cell's generated rows and queries, and Kith's way to do what it asks. {@code peers/wide.py} is its twin. */
final class Workload {
    private static final int FILTERED_K = 10;
    private static final int RADIUS_SAMPLE = 21;
    private static final int CHANGE_STEPS = 20;

    final Cell cell;
    final Vectors rows;
    final Vectors queries;
    final double radius;
    private final Query query;
    private final double[][] points;
    private @Nullable Index labelled;

    Workload(Cell cell) {
        this.cell = cell;
        Vectors all = cell.shape().generate(cell.rows() + cell.queries(), cell.dimensions(), cell.precision());
        rows = all.slice(0, cell.rows());
        queries = all.slice(cell.rows(), all.size());
        points = DataSet.points(queries);
        int n = cell.n();
        radius = switch (cell.ask()) {
            case WITHIN, COUNT, PAIRS -> medianRadius();
            default -> 0;
        };
        query = switch (cell.ask()) {
            case WITHIN, COUNT, PAIRS -> Query.within(radius);
            case FILTER -> Query.nearest(FILTERED_K).where(id -> id % n == 0);
            case STORE -> Query.nearest(FILTERED_K).where(Filter.eq("shard", 0));
            default -> Query.nearest(n);
        };
    }

    /** How many points the whole cell searches around. */
    int searches() {
        return cell.ask() == Ask.SELF || cell.ask() == Ask.PAIRS ? rows.size() : queries.size();
    }

    Index.Builder builder(Method method) {
        return Index.builder().metric(cell.metric()).method(method).threads(cell.threads());
    }

    /** An index of the rows, in the state that the cell asks for. This is not timed, so it takes all cores. */
    Index prepare(Method method, Path scratch) throws IOException {
        Index.Builder builder = Index.builder().metric(cell.metric()).method(method);
        Index index = cell.ask() == Ask.CHANGED ? changed(builder) : builder.build(rows);
        if (cell.ask() == Ask.OPENED) {
            Path file = Files.createTempDirectory(scratch, "index").resolve("index.kith");
            index.save(file);
            index = Index.open(file);
        }
        index.setThreads(cell.threads());
        return index;
    }

    /** Does all that the cell asks. Returns the number of results for a radius, or else the sum of the last distances. */
    double run(Index index) {
        return switch (cell.ask()) {
            case PAIRS -> index.pairsWithin(radius).size();
            case SELF -> Searches.farthest(index.searchSelf(query));
            default -> runFirst(index, queries.size());
        };
    }

    /** Searches around only the first queries. */
    double runFirst(Index index, int count) {
        Vectors first = queries.slice(0, count);
        return switch (cell.ask()) {
            case SINGLE -> Searches.oneByOne(index, Arrays.copyOf(points, count), query);
            case WITHIN, PAIRS ->
                index.searchAll(first, query).stream()
                        .mapToLong(Neighbors::size)
                        .sum();
            case COUNT ->
                IntStream.of(index.countAll(first, query)).asLongStream().sum();
            case STORE ->
                store(index).searchAll(first, query).stream()
                        .map(List::getLast)
                        .mapToDouble(hit -> hit.key().isEmpty() ? Double.NaN : hit.distance())
                        .sum();
            default -> Searches.batch(index, first, query);
        };
    }

    /** Gives the rows keys and attributes at the first search, so that this counts as a part of the build. */
    private Store store(Index index) {
        if (!index.equals(labelled)) {
            labelled = index;
            return Store.of(index, id -> "row " + id, id -> Map.of("shard", id % cell.n()));
        }
        return Store.of(index);
    }

    /** Starts with wrong copies in place of the last third of the rows, and puts the right ones in step by step. */
    private Index changed(Index.Builder builder) {
        int step = rows.size() / 3 / CHANGE_STEPS;
        int kept = rows.size() - step * CHANGE_STEPS;
        Index index = builder.build(rows.select(
                IntStream.range(0, rows.size()).map(row -> row % kept).toArray()));
        for (int from = kept; from < rows.size(); from += step) {
            index.remove(LongStream.range(from, from + step).toArray());
            index.add(rows.slice(from, from + step));
        }
        return index;
    }

    /** A little above a median n-th distance, so that no row lies on the radius where rounding would decide. */
    private double medianRadius() {
        Index scan = builder(Method.scan()).expectedQueries(RADIUS_SAMPLE).build(rows);
        return 1.0001
                * scan.searchAll(queries.slice(0, RADIUS_SAMPLE), Query.nearest(cell.n())).stream()
                        .mapToDouble(near -> near.distance(near.size() - 1))
                        .sorted()
                        .toArray()[RADIUS_SAMPLE / 2];
    }
}
