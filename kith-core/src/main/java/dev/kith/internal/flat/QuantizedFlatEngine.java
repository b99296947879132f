package dev.kith.internal.flat;

import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.engine.Searcher;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/**
 * An exact scan that reads 8-bit codes in place of the rows. The codes give a proven lower bound on each distance, and
 * only the rows that it cannot rule out are read.
 */
record QuantizedFlatEngine(PanelLists lists) implements Engine {
    private static final int QUERIES_PER_CHUNK = 512;

    @Override
    public MethodSpec spec() {
        return MethodSpec.of("scan");
    }

    @Override
    public Rows rows() {
        return lists.rows();
    }

    @Override
    public int chunkSize() {
        return QUERIES_PER_CHUNK;
    }

    @Override
    public Searcher searcher() {
        return new QuantizedFlatSearcher(lists);
    }

    @Override
    public void save(Sections sections) {
        lists.save(sections);
    }
}
