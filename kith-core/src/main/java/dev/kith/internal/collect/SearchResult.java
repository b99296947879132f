package dev.kith.internal.collect;

/** One query's sorted neighbours, as a range of two arrays. The answer to a count has only a size. */
public record SearchResult(int[] rows, double[] distances, int start, int size) {
    public static final SearchResult EMPTY = new SearchResult(new int[0], new double[0], 0, 0);

    /** Sorts and copies what a collector holds. */
    public static SearchResult of(Collector collector) {
        int size = collector.size();
        if (collector.request().countOnly()) {
            return new SearchResult(EMPTY.rows, EMPTY.distances, 0, size);
        }
        int[] rows = new int[size];
        double[] distances = new double[size];
        collector.sortInto(rows, distances, 0);
        return new SearchResult(rows, distances, 0, size);
    }

    public int row(int rank) {
        return rows[start + rank];
    }

    public double distance(int rank) {
        return distances[start + rank];
    }
}
