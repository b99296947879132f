package dev.kith.internal.segment;

import java.util.List;

/**
 * Decides when segments are merged. A segment is rebuilt, together with all the younger ones, once they and its
 * removed rows have become a set share of it. So sizes fall geometrically, there are O(log n) segments, and a row is
 * rebuilt O(log n) times. Only counts decide, so the same changes always give the same index.
 */
final class MergePolicy {
    /** A segment stays at least this many times as large as all the younger ones together. */
    private static final int RATIO = 5;

    /** A removed row weighs more than an added one, since it both slows searches and holds on to its room. */
    private static final int REMOVAL_WEIGHT = 2;

    /** A backlog of fewer segments is left alone. */
    private static final int MIN_BACKLOG = 8;

    private MergePolicy() {}

    /** The oldest segment from {@code floor} on to merge with all after it, or the number of segments if none is due. */
    static int firstDue(List<Segment> segments, int floor, long incoming, int dimensions) {
        int first = segments.size();
        long younger = incoming;
        for (int i = segments.size() - 1; i >= floor; i--) {
            Segment segment = segments.get(i);
            boolean needsBuilding =
                    segment.core.isProvisional && (i == 0 || !SegmentBuilder.isSmall(segment.size(), dimensions));
            if (needsBuilding || RATIO * (younger + (long) REMOVAL_WEIGHT * segment.removedCount()) > segment.size()) {
                first = i;
            }
            younger += segment.size();
        }
        return first;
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
