package dev.kith.learn.diagnose;

import static dev.kith.learn.diagnose.FindingText.count;
import static dev.kith.learn.diagnose.FindingText.list;
import static dev.kith.learn.diagnose.FindingText.percent;
import static dev.kith.learn.diagnose.FindingText.rough;

import dev.kith.Metric;
import dev.kith.learn.diagnose.Finding.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The rules by which a measurement is worth a finding. */
final class FindingRules {
    private static final double MANY_DUPLICATES = 0.01;
    private static final double HUB_SKEWNESS = 3;

    /** How many times its fair count the worst hub must have. */
    private static final int HUB_FACTOR = 10;

    /** In fewer columns, a row of zeros is a point like any other. */
    private static final int ZERO_ROW_COLUMNS = 8;

    private static final double SLOW_TREE_SHARE = 0.5;
    private static final int LARGE_TABLE = 20_000;
    private static final int LISTED = 5;

    private FindingRules() {}

    static List<Finding> of(Diagnosis diagnosis) {
        return Stream.of(
                        Optional.of(VerdictFinding.of(diagnosis)),
                        faint(diagnosis),
                        diagnosis.target().map(TargetFinding::of),
                        outsiders(diagnosis),
                        copies(diagnosis),
                        zeroRows(diagnosis),
                        hubs(diagnosis),
                        constant(diagnosis),
                        slowTrees(diagnosis))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Finding> faint(Diagnosis diagnosis) {
        List<ColumnProfile> faint = ColumnImbalance.faint(diagnosis);
        if (faint.isEmpty() || diagnosis.verdict() == Verdict.LOPSIDED) {
            return Optional.empty();
        }
        List<String> names = faint.stream().map(ColumnProfile::name).toList();
        return Optional.of(Finding.of(
                        Kind.FAINT_COLUMNS,
                        "The values of " + list(names) + " are too small to count in the distance.",
                        "Their share of it is "
                                + percent(faint.stream()
                                        .mapToDouble(ColumnProfile::share)
                                        .sum()) + "." + VerdictFinding.scaling(diagnosis))
                .aboutColumns(names));
    }

    private static Optional<Finding> outsiders(Diagnosis diagnosis) {
        List<Outsider> outsiders = diagnosis.outsiders();
        if (outsiders.isEmpty()) {
            return Optional.empty();
        }
        List<String> passed = outsiders.stream()
                .filter(outsider -> outsider.column() >= 0)
                .map(outsider -> diagnosis.columns().get(outsider.column()).name())
                .distinct()
                .toList();
        return Optional.of(Finding.of(
                        Kind.OUTSIDERS,
                        "Some queries lie outside the data, so their neighbours are not like them.",
                        "That holds for " + count(outsiders.size()) + " of " + count(diagnosis.queries())
                                + ". The worst is "
                                + rough(outsiders.getFirst().remoteness())
                                + " times as far from its nearest row as rows usually are."
                                + (passed.isEmpty() ? "" : " Values lie far beyond the range of " + list(passed) + "."))
                .aboutColumns(passed)
                .aboutRows(outsiders.stream().limit(LISTED).map(Outsider::query).toList()));
    }

    private static Optional<Finding> copies(Diagnosis diagnosis) {
        Copies copies = diagnosis.copies();
        double share = (double) copies.duplicates() / diagnosis.rows();
        String evidence =
                "An earlier row is repeated by " + count(copies.duplicates(), "row") + " (" + percent(share) + ")";
        List<Integer> rows = copies.examples().stream().map(Copies.Pair::copy).toList();
        if (copies.conflicts() > 0) {
            return Optional.of(Finding.of(
                            Kind.CONFLICTS,
                            "Some equal rows have different targets, and no model can get both right.",
                            evidence + ", and by " + count(copies.conflicts()) + " of those with another target.")
                    .aboutRows(rows));
        }
        String harm = diagnosis.target().isPresent()
                ? ". A copy in another fold flatters a validated score."
                : ". Copies crowd each other's neighbours.";
        return when(
                share >= MANY_DUPLICATES,
                Finding.of(Kind.DUPLICATES, "Many rows are duplicates.", evidence + harm)
                        .aboutRows(rows));
    }

    private static Optional<Finding> zeroRows(Diagnosis diagnosis) {
        Copies copies = diagnosis.copies();
        boolean angular = diagnosis.metric().equals(Metric.COSINE);
        return when(
                copies.zeroRows() > 0 && (angular || diagnosis.columns().size() >= ZERO_ROW_COLUMNS),
                Finding.of(
                                Kind.ZERO_ROWS,
                                "Some rows are all zeros, which often stands for a missing vector.",
                                "That holds for " + count(copies.zeroRows(), "row") + "."
                                        + (angular ? " Under cosine such a row is at distance 1 from everything." : ""))
                        .aboutRows(copies.zeroExamples()));
    }

    private static Optional<Finding> hubs(Diagnosis diagnosis) {
        Hubness hubness = diagnosis.hubness();
        int worst = hubness.hubs().getFirst().count();
        return when(
                hubness.skewness() >= HUB_SKEWNESS && worst >= HUB_FACTOR * diagnosis.k(),
                Finding.of(
                                Kind.HUBS,
                                "A few rows are hubs, which turn up as neighbours of many others.",
                                "The worst is among the " + diagnosis.k() + " nearest of " + count(worst, "row")
                                        + ", where "
                                        + diagnosis.k() + " is the average, and " + percent(hubness.orphans())
                                        + " of the rows are nobody's neighbour. The skewness is "
                                        + rough(hubness.skewness()) + ".")
                        .aboutRows(hubness.hubs().stream().map(Hubness.Hub::row).toList()));
    }

    private static Optional<Finding> constant(Diagnosis diagnosis) {
        List<String> names = diagnosis.columns().stream()
                .filter(ColumnProfile::isConstant)
                .map(ColumnProfile::name)
                .toList();
        if (names.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Finding.of(
                        Kind.CONSTANT_COLUMNS,
                        count(names.size(), "column") + (names.size() == 1 ? " is" : " are") + " constant, and can go.",
                        "Every row has the same value in " + list(names) + ".")
                .aboutColumns(names));
    }

    private static Optional<Finding> slowTrees(Diagnosis diagnosis) {
        TreeVisits trees = diagnosis.trees();
        return when(
                diagnosis.rows() >= LARGE_TABLE && Math.min(trees.kdTree(), trees.ballTree()) >= SLOW_TREE_SHARE,
                Finding.of(
                        Kind.SLOW_TREES,
                        "Trees save little here. A scan, or an approximate method, will be faster.",
                        "A KD-tree visits " + percent(trees.kdTree())
                                + " of the sampled rows for each query, and a ball tree " + percent(trees.ballTree())
                                + "."));
    }

    private static Optional<Finding> when(boolean holds, Finding finding) {
        return holds ? Optional.of(finding) : Optional.empty();
    }
}
