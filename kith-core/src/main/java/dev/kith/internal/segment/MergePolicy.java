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

    private MergePolicy() {}

    /** The oldest segment to merge with all after it, or the number of segments if none is due. */
    static int firstDue(List<Segment> segments, long incoming) {
        int first = segments.size();
        long younger = incoming;
        for (int i = segments.size() - 1; i >= 0; i--) {
            Segment segment = segments.get(i);
            if (RATIO * (younger + (long) REMOVAL_WEIGHT * segment.removedCount()) > segment.size()) {
                first = i;
            }
            younger += segment.size();
        }
        return first;
    }
}
