package dev.kith.learn.diagnose;

import static dev.kith.learn.diagnose.FindingText.count;
import static dev.kith.learn.diagnose.FindingText.list;
import static dev.kith.learn.diagnose.FindingText.percent;
import static dev.kith.learn.diagnose.FindingText.score;

import dev.kith.learn.Measure;
import dev.kith.learn.Scaling;
import dev.kith.learn.diagnose.Finding.Kind;
import dev.kith.learn.diagnose.Predictability.Attempt;
import dev.kith.learn.treat.Treatment;
import java.util.List;

/** Puts in words what the neighbours tell about the target. */
final class TargetFinding {
    private TargetFinding() {}

    static Finding of(Predictability target) {
        List<String> copies = target.targetCopies();
        if (!copies.isEmpty()) {
            return Finding.of(
                            Kind.TARGET_COPY,
                            list(copies) + (copies.size() == 1 ? " is a copy" : " are copies")
                                    + " of the target, so no score means anything.",
                            "Ignore such a column, or keep it only if new rows will have it before their target is known.")
                    .aboutColumns(copies);
        }
        return target.recommended()
                .map(best -> treated(target, best))
                .orElseGet(() -> untreated(target))
                .aboutColumns(target.helpful());
    }

    private static Finding treated(Predictability target, Attempt best) {
        return Finding.of(
                Kind.TREATMENT,
                describe(best.treatment()) + " predicts the target better.",
                validated(target) + " rises from " + score(target.untreated()) + " to " + score(best.score())
                        + ", a gain with a standard error of "
                        + score(best.gain().standardError()) + "." + helpers(target));
    }

    private static Finding untreated(Predictability target) {
        String evidence =
                validated(target) + " is " + score(target.untreated()) + ", against " + score(target.trivial())
                        + " for a constant guess. Neighbours agree "
                        + percent(target.agreement().neighbors()) + ", and any two rows "
                        + percent(target.agreement().chance()) + "." + helpers(target);
        if (target.isPredictable()) {
            return Finding.of(
                    Kind.NO_TREATMENT,
                    "The neighbours predict the target, and no treatment clearly does better.",
                    evidence);
        }
        return Finding.of(
                Kind.UNPREDICTABLE,
                target.agreement().isClear()
                        ? "Neighbours have like targets, but at this k they do not clearly beat a constant guess."
                        : "The neighbours do not predict the target, with any treatment or none.",
                evidence);
    }

    private static String validated(Predictability target) {
        return "The validated " + (target.measure() == Measure.ACCURACY ? "accuracy" : "R²")
                + (target.scaling() == Scaling.NONE ? "" : " with " + target.scaling() + " scaling");
    }

    private static String helpers(Predictability target) {
        List<String> helpful = target.helpful();
        if (helpful.isEmpty()) {
            return " No column clearly helps.";
        }
        return " Of " + count(target.columns().size(), "column") + ", " + count(helpful.size()) + " clearly "
                + (helpful.size() == 1 ? "helps: " : "help: ") + list(helpful) + ".";
    }

    private static String describe(Treatment treatment) {
        return switch (treatment.kind()) {
            case FILTER -> "Keeping only the columns that each help";
            case RELIEF -> "Keeping only the columns that ReliefF picks";
            case PCA -> "Projecting on the principal components";
            case RANDOM -> "Projecting on random axes";
            case NCA -> "A learned metric";
        };
    }
}
