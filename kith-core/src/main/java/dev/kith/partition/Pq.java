package dev.kith.partition;

import dev.kith.quantize.Centres;
import dev.kith.quantize.Embedding;
import dev.kith.quantize.Locality;
import dev.kith.search.Engine;
import dev.kith.search.Searcher;
import dev.kith.search.Spec;
import dev.kith.search.Workers;
import dev.kith.store.Rows;
import dev.kith.store.Sections;
import org.jspecify.annotations.Nullable;

/**
 * An inverted file of product-quantized residuals (Jégou, Douze and Schmid, 2011). The effort is the number of lists
 * that a typical query probes. Only the few rows that are re-ranked are ever read, so the rows can stay on disk.
 *
 * @param noise the typical error of an estimated distance between points
 */
record Pq(
        Rows rows,
        Embedding embedding,
        Centres centres,
        Probing probing,
        Codebook codebook,
        PqCodes codes,
        double noise)
        implements Engine {
    @Override
    public Spec spec() {
        return Spec.of("pq")
                .with("lists", centres.count())
                .with("bits", codebook.bits())
                .with("width", codebook.width())
                .with("rotate", embedding.projection() == null ? 0 : 1);
    }

    @Override
    public int effort(int k) {
        return IvfFamily.probes(k, centres.count(), rows.size());
    }

    @Override
    public int @Nullable [] order(Rows queries, Workers workers) {
        return Locality.order(queries, embedding, centres.points(), workers);
    }

    @Override
    public Searcher searcher() {
        return new PqSearcher(this);
    }

    @Override
    public void save(Sections sections) {
        rows.save(sections.under("rows"));
        embedding.save(sections.under("embedding"));
        sections.put("centres", centres.points()).put("noise", new double[] {noise});
        probing.save(sections);
        codebook.save(sections.under("codebook"));
        codes.save(sections.under("codes"));
    }
}
