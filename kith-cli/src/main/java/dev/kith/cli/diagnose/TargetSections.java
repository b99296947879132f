package dev.kith.cli.diagnose;

import static dev.kith.cli.report.ResultTable.Cell.score;
import static dev.kith.cli.report.ResultTable.Cell.share;

import dev.kith.cli.frame.Numbers;
import dev.kith.cli.report.Bars;
import dev.kith.cli.report.ResultTable;
import dev.kith.learn.Measure;
import dev.kith.learn.diagnose.Predictability;
import dev.kith.learn.diagnose.Predictability.Attempt;
import java.util.List;

/** What {@code kith diagnose --target} adds, explained. */
final class TargetSections {
    private TargetSections() {}

    static List<Section> of(Predictability target, int k) {
        return List.of(agreement(target), treatments(target, k));
    }

    private static Section agreement(Predictability target) {
        ResultTable agreement = new ResultTable("agreement", "between", "agreement")
                .row("neighbours", share(target.agreement().neighbors()))
                .row("any two rows", share(target.agreement().chance()));
        ResultTable columns = new ResultTable("help", "column", "alone", "with others", "helps");
        target.columns()
                .forEach(help -> columns.row(
                        help.name(),
                        score(help.alone()),
                        score(help.together()),
                        isCopy(help, target) ? "copy of the target" : help.helps() ? "yes" : "no"));
        return new Section(
                "The target",
                (target.measure() == Measure.ACCURACY
                                ? "Two rows agree if they have the same class."
                                : "Two rows agree by 100% less the gap between their targets' percentiles.")
                        + " A column helps alone by the share of its variance that goes with the target, and with others by"
                        + " its ReliefF weight. Both are about 0 for a useless one.",
                List.of(agreement, columns),
                _ -> {});
    }

    /** A category's column is named after its feature. */
    private static boolean isCopy(Predictability.Help help, Predictability target) {
        return target.targetCopies().stream()
                .anyMatch(name -> help.name().equals(name) || help.name().startsWith(name + "="));
    }

    private static Section treatments(Predictability target, int k) {
        String measure = target.measure() == Measure.ACCURACY ? "accuracy" : "R2";
        ResultTable grid = new ResultTable("treatments", "treatment", measure, "gain", "standard error", "wins")
                .row("none", score(target.untreated()), score(0), score(0), "");
        Bars bars = new Bars("Validated " + measure)
                .bar(
                        "a constant guess",
                        target.trivial(),
                        score(target.trivial()).text())
                .bar(
                        "no treatment",
                        target.untreated(),
                        score(target.untreated()).text(),
                        target.recommended().isEmpty());
        for (Attempt attempt : target.attempts()) {
            String name = attempt.treatment().toString();
            grid.row(
                    name,
                    score(attempt.score()),
                    score(attempt.gain().mean()),
                    score(attempt.gain().standardError()),
                    attempt.wins() ? "yes" : "no");
            bars.bar(
                    name,
                    attempt.score(),
                    score(attempt.score()).text(),
                    target.recommended().filter(attempt::equals).isPresent());
        }
        return new Section(
                "Treatments",
                "Each is fitted inside the same five folds of " + Numbers.count(target.rows(), "row") + ", with k = "
                        + k + " and --scale "
                        + target.scaling()
                        + ". Filter and relief select columns, pca and random project them, and nca learns a"
                        + " metric. One wins only by a gain that is too large to be luck.",
                List.of(grid),
                page -> page.chart(bars, "The orange bar is the recommended one."));
    }
}
