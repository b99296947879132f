package dev.kith.internal.ivf;

import dev.kith.internal.codec.FarQuery;
import dev.kith.internal.codec.PointTransformer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.collect.CandidateBuffer;
import dev.kith.internal.collect.Collector;
import dev.kith.internal.collect.Reranker;
import dev.kith.internal.collect.SearchRequest;
import dev.kith.internal.cost.CostModel;
import dev.kith.internal.engine.QueryChunk;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.kernel.DenseKernel;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.lists.ListSearcher;
import dev.kith.internal.metric.MetricTransform;

/** Finds candidates in the lists of either kind of code, and re-ranks them. A single query is a chunk of one. */
final class IvfSearcher implements Searcher {
    private final IvfEngine engine;
    private final ListSearcher lists;
    private final PointTransformer transformer;
    private final MetricTransform.Probe probe;
    private final Reranker reranker;
    private final double[] query;
    private final double nanosPerQuery;
    private final float[] stripes = new float[DenseKernel.STRIPES];
    private Collector[] collectors = new Collector[0];
    private double[] radii = new double[0];

    IvfSearcher(IvfEngine engine) {
        QuantizerTransform transform = engine.transform();
        this.engine = engine;
        this.lists = new ListSearcher(
                engine.centroids(), engine.rule(), engine.codes().scorer());
        this.transformer = new PointTransformer(transform);
        this.probe = new MetricTransform.Probe(transform.space(), RowEncoding.DOUBLE);
        this.reranker = new Reranker(transform.space().distance(), engine.rows(), row -> row);
        this.query = new double[engine.rows().dimensions()];
        this.nanosPerQuery = transform.queryNanos();
    }

    @Override
    public void search(double[] query, Collector collector) {
        reset(1, collector.request());
        add(0, query, collector);
        find(1, collector.request());
        rerank(0, query);
    }

    @Override
    public void searchAll(QueryChunk chunk) {
        if (!engine.codes().sharesScans()) {
            Searcher.super.searchAll(chunk);
            return;
        }
        reset(chunk.size(), chunk.request());
        for (int i = 0; i < chunk.size(); i++) {
            add(i, chunk.read(i, query), chunk.open(i));
        }
        find(chunk.size(), chunk.request());
        for (int i : lists.byNearestList(chunk.size())) {
            rerank(i, chunk.read(i, query));
        }
        for (int i = 0; i < chunk.size(); i++) {
            chunk.close(i, i);
        }
    }

    private void reset(int count, SearchRequest request) {
        if (collectors.length < count) {
            collectors = new Collector[count];
            radii = new double[count];
        }
        transformer.start(count);
        double thoroughness = (double) request.effort() / engine.effort(request.k());
        lists.sink()
                .reset(
                        count,
                        engine.keep(request.k(), thoroughness),
                        engine.codes().deviations(thoroughness));
    }

    private void add(int index, double[] query, Collector collector) {
        transformer.add(probe.bind(query));
        collectors[index] = collector;
        collector.work().visited(0, nanosPerQuery);
        radii[index] = Math.max(0, probe.reach(collector.bound())) * transformer.stretch();
    }

    private void find(int count, SearchRequest request) {
        float[] points = transformer.finish();
        int stride = engine.transform().layout().stride();
        for (int i = 0; i < count; i++) {
            double length =
                    Math.sqrt(DenseKernel.INSTANCE.dot(points, i * stride, points, i * stride, stride, stripes));
            FarQuery far = FarQuery.of(length, engine.extent());
            if (far == null) {
                lists.sink().start(i, collectors[i], radii[i], 0);
            } else {
                lists.sink().start(i, collectors[i], Double.POSITIVE_INFINITY, far.disorder());
                for (int at = i * stride; at < (i + 1) * stride; at++) {
                    points[at] *= (float) far.share();
                }
            }
        }
        lists.search(points, count, request.effort());
    }

    private void rerank(int index, double[] query) {
        CandidateBuffer candidates = lists.sink().finish(index);
        collectors[index].work().visited(0, candidates.size() * CostModel.fetch(engine.rows()));
        reranker.all(query, candidates, collectors[index]);
    }
}
