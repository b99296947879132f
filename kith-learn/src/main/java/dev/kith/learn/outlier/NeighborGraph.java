package dev.kith.learn.outlier;

import dev.kith.Index;
import dev.kith.Neighbors;
import dev.kith.Progress;
import dev.kith.Query;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Memory;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Values;
import dev.kith.learn.internal.numeric.RowBatches;
import dev.kith.learn.internal.prepare.Pipeline;
import dev.kith.learn.internal.prepare.PipelineFitter;
import dev.kith.learn.internal.train.DatasetChecks;
import dev.kith.learn.internal.train.LearnerSettings;
import dev.kith.learn.internal.train.SearchSpace;
import dev.kith.learn.internal.vote.DistinctPoints;
import dev.kith.learn.internal.vote.PointRows;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The distinct points of a table in an index. A search for their neighbours goes in blocks, which bounds its memory. */
final class NeighborGraph implements AutoCloseable {
    private static final int NEIGHBORS_PER_BLOCK = 1 << 20;
    private static final int MIN_BLOCK = 1 << 10;

    final Pipeline pipeline;
    final PointRows members;
    final Vectors points;
    final Index index;
    final Workers workers;

    /** The k that was asked for, cut to the other rows; and the same cut to the other points. */
    final int rowsWanted;

    final int k;

    private final Progress progress;

    /** Takes the neighbours of one query, on any thread. */
    interface Visitor {
        void visit(int query, Neighbors near);
    }

    NeighborGraph(Inputs inputs, int k, LearnerSettings settings, int newRows) {
        int[] rows = IntStream.range(0, inputs.size()).toArray();
        if (rows.length < 2) {
            throw new IllegalArgumentException("outlier scores need at least 2 rows, not " + rows.length);
        }
        DatasetChecks.coordinates(inputs, rows, settings.metric);
        Dataset data = Dataset.of(inputs, Values.of(new double[rows.length]));
        PipelineFitter.Fit fit = settings.pipelineFitter()
                .fit(data, rows, SearchSpace.scalings(settings, inputs).getFirst(), Memory::allocate);
        DistinctPoints distinct = DistinctPoints.of(fit.points(), rows, null, settings.workers());
        this.pipeline = fit.pipeline();
        this.members = distinct.members();
        this.points = distinct.points();
        if (points.size() < 2) {
            throw new IllegalArgumentException(
                    "outlier scores need rows that differ, but all " + rows.length + " are equal");
        }
        this.index = settings.index(settings.metricFor(inputs).fit(fit.points()), (long) points.size() + newRows)
                .build(points);
        this.workers = settings.workers();
        this.progress = settings.progress;
        this.rowsWanted = Math.min(k, rows.length - 1);
        this.k = Math.min(k, points.size() - 1);
    }

    /** Finds so many neighbours of each query. */
    void search(Vectors queries, int count, Supplier<Visitor> visitors) {
        int size = Math.max(MIN_BLOCK, NEIGHBORS_PER_BLOCK / count);
        for (int start = 0; start < queries.size(); start += size) {
            int first = start;
            Query query = Query.nearest(count)
                    .progress((_, done, _) -> progress.report("finding neighbours", first + done, queries.size()));
            List<Neighbors> found =
                    index.searchAll(queries.slice(first, first + Math.min(size, queries.size() - first)), query);
            RowBatches.forEach(found.size(), count * points.dimensions(), workers, () -> {
                Visitor visitor = visitors.get();
                return (from, to) -> IntStream.range(from, to).forEach(i -> visitor.visit(first + i, found.get(i)));
            });
        }
    }

    @Override
    public void close() {
        index.close();
    }
}
