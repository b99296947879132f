package dev.kith.internal.lsh;

import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/** Hash tables over the rows. A unit of effort is a hundred candidates. */
record LshEngine(Rows rows, Distance distance, HashFunctions functions, HashTables buckets) implements Engine {
    static final int CANDIDATES_PER_EFFORT = 100;

    @Override
    public MethodSpec spec() {
        return MethodSpec.of("lsh").with("tables", functions.tables).with("hashes", functions.hashes);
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
        functions.save(sections.under("hasher"));
        buckets.save(sections.under("buckets"));
    }
}
