package dev.kith.lsh;

import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Searcher;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;

/** Hash tables over the rows. A unit of effort is a hundred candidates. */
record LshEngine(Rows rows, Distance distance, Hasher hasher, Buckets buckets) implements Engine {
    static final int CANDIDATES_PER_EFFORT = 100;

    @Override
    public Spec spec() {
        return Spec.of("lsh").with("tables", hasher.tables).with("hashes", hasher.hashes);
    }

    @Override
    public int effort(int k) {
        double candidates = 1.6 * StrictMath.pow(rows.size(), 0.7) * StrictMath.pow(k, 0.3);
        return (int) Math.ceil(candidates / CANDIDATES_PER_EFFORT);
    }

    @Override
    public int chunkSize() {
        return 16;
    }

    @Override
    public Searcher searcher() {
        return new LshSearcher(this);
    }

    @Override
    public void save(Sections sections) {
        rows.save(sections.under("rows"));
        hasher.save(sections.under("hasher"));
        buckets.save(sections.under("buckets"));
    }
}
