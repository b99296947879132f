package dev.kith.internal.segment;

import java.util.List;

/**
 * Decides when segments are merged. A segment is rebuilt, together with all the younger ones, once they and its
 * removed rows have become a set share of it. So sizes fall geometrically, there are O(log n) segments, and a row is
 * rebuilt O(log n) times. Only counts decide, so the same changes always give the same index.
 *
 * @param isSketched whether small segments are searched through sketches
 */
record MergePolicy(int dimensions, boolean isSketched) {
    /** The sketches of this many rows cost about a third of a search. */
    static final int SMALL_IF_SKETCHED = 8192;

    /** A larger exact segment is part of a backlog, and is merged before its sketches would pay. */
    static final int MAX_SKETCHED_ROWS = 2 * SMALL_IF_SKETCHED;

    /** Below this many coordinates, an exact search costs about what an approximate one does, and builds sooner. */
    private static final int SMALL_COORDINATES = 1 << 20;

    /** A segment stays at least this many times as large as all the younger ones together. */
    private static final int RATIO = 5;

    /** A second approximate segment nearly doubles a search, so up to this ratio the first is rebuilt instead. */
    private static final int RATIO_TO_SPARE_A_SEGMENT = 16;

    /** A removed row weighs more than an added one, since it both slows searches and holds on to its room. */
    private static final int REMOVAL_WEIGHT = 2;

    /** A backlog of fewer segments is left alone. */
    private static final int MIN_BACKLOG = 8;

    /** A search takes about twice as long with this many rows outside the first segment, unless they are sketched. */
    private static final int ROWS_PER_LOST_SEARCH = 512;

    static MergePolicy of(IndexSettings settings, Snapshot.Shape shape) {
        return new MergePolicy(shape.dimensions(), settings.allowsSketches(shape));
    }

    /** Whether so few rows, in a segment that is not the first, get an exact engine whatever the settings. */
    boolean isSmall(long rows) {
        return isSketched ? rows < SMALL_IF_SKETCHED : rows * dimensions < SMALL_COORDINATES;
    }

    /** The oldest segment from {@code floor} on to merge with all after it, or the number of segments if none is due. */
    int firstDue(List<Segment> segments, int floor, long incoming) {
        int first = segments.size();
        long younger = incoming;
        for (int i = segments.size() - 1; i >= floor; i--) {
            Segment segment = segments.get(i);
            boolean needsBuilding = segment.core.isProvisional && (i == 0 || !isSmall(segment.size()));
            int ratio = i == 0 && isSketched && !isSmall(younger) ? RATIO_TO_SPARE_A_SEGMENT : RATIO;
            if (needsBuilding
                    || ratio * younger + (long) RATIO * REMOVAL_WEIGHT * segment.removedCount() > segment.size()) {
                first = i;
            }
            younger += segment.size();
        }
        return first;
    }

    /** About what share of a search is lost to the rows outside the first segment, and to its removed rows. */
    double loss(Segment first, int size) {
        double rowsPerLostSearch = isSketched ? 3 * SMALL_IF_SKETCHED : ROWS_PER_LOST_SEARCH;
        return Math.min(1, (size - first.size()) / rowsPerLostSearch)
                + first.removedCount() / (double) first.ids().size();
    }

    /**
     * The same for a backlog of provisional segments, which are only kept few until a real merge takes them all. Each
     * merge at least doubles its oldest segment, so a row is copied O(log n) times.
     */
    static int firstInBacklog(List<Segment> segments, int floor) {
        int first = segments.size();
        long younger = 0;
        for (int i = segments.size() - 1; i >= floor && segments.get(i).core.isProvisional; i--) {
            if (younger >= segments.get(i).size()) {
                first = i;
            }
            younger += segments.get(i).size();
        }
        return segments.size() - first >= MIN_BACKLOG ? first : segments.size();
    }
}
