package dev.kith.learn.diagnose;

import java.util.Comparator;
import java.util.List;

/** Finds columns that seem to be in the wrong unit. None are, if the target is best predicted with no scaling. */
final class ColumnImbalance {
    private static final int MAX_DOMINANT = 10;
    private static final double DOMINANT_SHARE = 0.5;

    /** How many times as wide as the next column a dominant one is. */
    private static final double DOMINANT_WIDTH = 4;

    /** How many times as wide as a faint column the weightiest one is. */
    private static final double FAINT_WIDTH = 40;

    /** A wider table holds pixels or embeddings, where some faint columns are normal. */
    private static final int WIDEST_TABLE = 99;

    private ColumnImbalance() {}

    /** The few columns, if any, that make most of the distance and are far ahead of the rest, the weightiest first. */
    static List<ColumnProfile> dominant(Diagnosis diagnosis) {
        List<ColumnProfile> ranked = ranked(diagnosis);
        double lead = Math.pow(
                DOMINANT_WIDTH, Math.min(2, diagnosis.metric().geometry().power()));
        double total = 0;
        for (int count = 1; count <= Math.min(MAX_DOMINANT, ranked.size() / 2); count++) {
            double share = ranked.get(count - 1).share();
            total += share;
            if (total >= DOMINANT_SHARE && share >= lead * ranked.get(count).share()) {
                return ranked.subList(0, count);
            }
        }
        return List.of();
    }

    /** The columns whose whole range is too small to change who is a neighbour. */
    static List<ColumnProfile> faint(Diagnosis diagnosis) {
        List<ColumnProfile> ranked = ranked(diagnosis);
        return ranked.size() > WIDEST_TABLE
                ? List.of()
                : ranked.stream()
                        .filter(column ->
                                column.range() * FAINT_WIDTH < ranked.getFirst().range())
                        .toList();
    }

    /** The columns that are under suspicion, the weightiest first. */
    private static List<ColumnProfile> ranked(Diagnosis diagnosis) {
        if (diagnosis.metric().isGower()
                || diagnosis
                        .target()
                        .filter(target -> target.unscaled() > target.scaled() && target.isPredictable())
                        .isPresent()) {
            return List.of();
        }
        return diagnosis.columns().stream()
                .filter(column -> !column.isConstant())
                .sorted(Comparator.comparingDouble(column -> -column.share()))
                .toList();
    }
}
