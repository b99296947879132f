package dev.kith.internal.graph;

/** One thread's means of measuring nodes from a query or from another node. Keys sort as the distances roughly do. */
interface NodeScorer {
    void fromQuery(double[] query);

    void fromNode(int node);

    /** Measures nodes that are likely to be in the cache. */
    void measure(int[] nodes, int count, int[] keys);

    /** Starts to fetch nodes that will be measured, so that their cache misses overlap. */
    void fetch(int[] nodes, int count);

    /** The modelled time of fetching and measuring one node. */
    double nanos();
}
