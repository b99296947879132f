package dev.kith.search;

/** One query's sorted neighbours, as a range of two arrays. The answer to a count has only a size. */
public record Answer(int[] rows, double[] distances, int start, int size) {
    private static final Answer EMPTY = new Answer(new int[0], new double[0], 0, 0);

    /** Sorts and copies what a collector holds. */
    public static Answer of(Collector collector) {
        int size = collector.size();
        if (collector.request().countOnly()) {
            return new Answer(EMPTY.rows, EMPTY.distances, 0, size);
        }
        int[] rows = new int[size];
        double[] distances = new double[size];
        collector.sortInto(rows, distances, 0);
        return new Answer(rows, distances, 0, size);
    }

    public int row(int rank) {
        return rows[start + rank];
    }

    public double distance(int rank) {
        return distances[start + rank];
    }
}
