package dev.kith;

import dev.kith.internal.plan.MeasuredRecall;
import dev.kith.internal.plan.RecallPlanner;
import dev.kith.internal.segment.Segment;
import dev.kith.internal.segment.Snapshot;
import java.util.Optional;

/**
 * The share of the 10 true nearest neighbours that an index was measured to find.
 *
 * @param value the measured share, which is 1 for an exact index
 * @param low the lower end of its 95% confidence interval
 * @param high the upper end of that interval
 * @param queries how many queries it was measured on, or 0 for an exact index
 * @param effort the effort that a search for 10 neighbours spends by default, or 0 for an exact index
 */
public record Recall(double value, double low, double high, int queries, int effort) {
    /** Each segment was measured when it was built, and counts by its share of the rows. Sketches keep the target, and count as the first. */
    static Optional<Recall> of(Snapshot snapshot) {
        Recall total = new Recall(1, 1, 1, 0, 0);
        for (Segment segment : snapshot.segments()) {
            boolean isSketched = snapshot.usesSketches() && segment.isSketchable();
            MeasuredRecall part = RecallPlanner.measurement((isSketched ? snapshot.segments()[0] : segment).engine());
            if (part == null) {
                return Optional.empty();
            }
            double share = (double) segment.size() / snapshot.size();
            total = new Recall(
                    total.value - share * (1 - part.recall()),
                    total.low - share * (1 - part.low()),
                    total.high - share * (1 - part.high()),
                    total.queries + (isSketched ? 0 : part.queries()),
                    total.effort == 0 ? part.effort() : total.effort);
        }
        return Optional.of(total);
    }
}
