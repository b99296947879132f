package dev.kith.internal.ivf;

import dev.kith.internal.cluster.Centroids;
import dev.kith.internal.codec.Codebook;
import dev.kith.internal.codec.PqCodes;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.lists.BatchOrder;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import org.jspecify.annotations.Nullable;

/**
 * An inverted file of product-quantized residuals (Jégou, Douze and Schmid, 2011). The effort is the number of lists
 * that a typical query probes. Only the few rows that are re-ranked are ever read, so the rows can stay on disk.
 *
 * @param noise the typical error of an estimated distance between points
 */
record IvfPqEngine(
        Rows rows,
        QuantizerTransform transform,
        Centroids centroids,
        ProbeSelector probeSelector,
        Codebook codebook,
        PqCodes codes,
        double noise)
        implements Engine {
    @Override
    public MethodSpec spec() {
        return MethodSpec.of("pq")
                .with("lists", centroids.count())
                .with("bits", codebook.bits())
                .with("width", codebook.width())
                .with("rotate", transform.projection() == null ? 0 : 1);
    }

    @Override
    public int effort(int k) {
        return IvfFactory.probes(k, centroids.count(), rows.size());
    }

    @Override
    public int @Nullable [] order(Rows queries, Workers workers) {
        return BatchOrder.order(queries, transform, centroids.points(), workers);
    }

    @Override
    public Searcher searcher() {
        return new IvfPqSearcher(this);
    }

    @Override
    public void save(Sections sections) {
        rows.save(sections.under("rows"));
        transform.save(sections.under("embedding"));
        sections.put("centres", centroids.points()).put("noise", new double[] {noise});
        probeSelector.save(sections);
        codebook.save(sections.under("codebook"));
        codes.save(sections.under("codes"));
    }
}
