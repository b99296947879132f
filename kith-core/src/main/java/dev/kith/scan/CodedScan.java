package dev.kith.scan;

import dev.kith.quantize.CodedLists;
import dev.kith.search.Engine;
import dev.kith.search.Searcher;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;

/**
 * An exact scan that reads 8-bit codes in place of the rows. The codes give a proven lower bound on each distance, and
 * only the rows that it cannot rule out are read.
 */
record CodedScan(CodedLists lists) implements Engine {
    private static final int QUERIES_PER_CHUNK = 512;

    @Override
    public Spec spec() {
        return Spec.of("scan");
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
        return new CodedSearcher(lists);
    }

    @Override
    public void save(Sections sections) {
        lists.save(sections);
    }
}
