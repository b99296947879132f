package dev.kith.learn.diagnose;

import static dev.kith.learn.diagnose.FindingText.count;
import static dev.kith.learn.diagnose.FindingText.list;
import static dev.kith.learn.diagnose.FindingText.percent;
import static dev.kith.learn.diagnose.FindingText.rough;

import dev.kith.learn.diagnose.Finding.Kind;
import dev.kith.learn.internal.numeric.Quantiles;
import java.util.List;

/** Puts the verdict in words. */
final class VerdictFinding {
    private VerdictFinding() {}

    static Finding of(Diagnosis diagnosis) {
        return switch (diagnosis.verdict()) {
            case MEANINGFUL -> Finding.of(Kind.VERDICT, "The nearest neighbours are meaningful.", contrast(diagnosis));
            case WEAK ->
                Finding.of(
                        Kind.VERDICT,
                        "The nearest neighbours are weak: they are little more alike than other rows.",
                        contrast(diagnosis) + reach(diagnosis));
            case NOISE ->
                Finding.of(
                        Kind.VERDICT,
                        "The nearest neighbours are not meaningful: the distances look like those in noise.",
                        contrast(diagnosis) + reach(diagnosis));
            case LOPSIDED -> lopsided(diagnosis);
            case TOO_FEW_ROWS ->
                Finding.of(
                        Kind.VERDICT,
                        "There are too few rows to judge the neighbours.",
                        "The figures come from " + count(diagnosis.sampled(), "distinct row")
                                + ", and mean little below " + Verdict.MIN_ROWS + ".");
        };
    }

    private static String contrast(Diagnosis diagnosis) {
        Contrasts contrasts = diagnosis.contrasts();
        double nearness = contrasts.rows().median().nearness();
        // Where the nearest row is close at hand, it does not matter that it would be in shuffled columns too.
        String chance = contrasts.structure() < 1.1 && diagnosis.verdict() == Verdict.MEANINGFUL
                ? ""
                : ", against " + percent(contrasts.shuffled().median().nearness()) + " with the columns shuffled";
        return "A row's nearest neighbour is " + percent(nearness) + " as far as a typical row" + chance
                + ". The rows fill about "
                + count((int) Math.max(1, Math.round(diagnosis.dimension().maximumLikelihood())), "dimension")
                + " in " + count(diagnosis.columns().size(), "column") + ".";
    }

    private static String reach(Diagnosis diagnosis) {
        return " A neighbourhood of " + diagnosis.k() + " spans " + percent(diagnosis.reach())
                + " of a typical column's range.";
    }

    /** The advice on columns of uneven size, with what it gains if there is a target. */
    static String scaling(Diagnosis diagnosis) {
        return diagnosis
                .target()
                .filter(target -> target.isPredictable() && target.scaled() > target.unscaled())
                .map(target -> " Scaling lifts the validated score from " + FindingText.score(target.unscaled())
                        + " to " + FindingText.score(target.scaled()) + ".")
                .orElse(" If the columns are in different units, scale them.");
    }

    private static Finding lopsided(Diagnosis diagnosis) {
        List<ColumnProfile> dominant = ColumnImbalance.dominant(diagnosis);
        List<String> names = dominant.stream().map(ColumnProfile::name).toList();
        double share = dominant.stream().mapToDouble(ColumnProfile::share).sum();
        double others = Quantiles.median(diagnosis.columns().stream()
                .filter(column -> !column.isConstant() && !dominant.contains(column))
                .mapToDouble(ColumnProfile::range)
                .toArray());
        boolean one = names.size() == 1;
        return Finding.of(
                        Kind.VERDICT,
                        (one ? "The column " : "The columns ") + list(names) + (one ? " dominates" : " dominate")
                                + " the distance, so the others hardly count.",
                        (one ? "It makes " : "They make ") + percent(share) + " of the distance. '" + names.getFirst()
                                + "' spans " + rough(dominant.getFirst().range())
                                + ", where a typical other column spans "
                                + rough(others) + "." + scaling(diagnosis))
                .aboutColumns(names);
    }
}
