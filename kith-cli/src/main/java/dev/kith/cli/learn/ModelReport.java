package dev.kith.cli.learn;

import dev.kith.cli.report.Axis;
import dev.kith.cli.report.Bars;
import dev.kith.cli.report.Page;
import dev.kith.cli.report.Plot;
import dev.kith.cli.report.ResultTable;
import dev.kith.learn.Assessment;
import dev.kith.learn.Choice;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.Scaling;
import dev.kith.learn.Score;
import dev.kith.learn.Validation;
import dev.kith.learn.Values;
import dev.kith.learn.table.TableDataset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The page that {@code --report} writes. */
record ModelReport(TableDataset examples, Evaluation evaluation, Assessment assessment) {
    private static final int MAX_BARS = 20;

    Page page() {
        boolean classes = assessment.truth() instanceof Labels;
        Page page = new Page(
                (classes ? "Classification of " : "Regression of ") + examples.target(),
                examples.features().describe());
        addVerdict(page);
        ResultTable scores = ScoreTables.scores(assessment);
        page.section("Scores")
                .paragraph(ModelText.source(assessment) + ". The baseline always predicts the training rows' "
                        + (classes ? "commonest class." : "mean."))
                .table(scores.header(), scores.shown());
        ModelText.expectation(assessment).ifPresent(page::paragraph);
        addColumns(page);
        addCurve(page);
        addAlternatives(page);
        switch (assessment.truth()) {
            case Labels<?> labels -> {
                ErrorCharts.addConfusion(page, assessment, labels);
                ProbabilityCharts.add(page, assessment, labels);
            }
            case Values values -> ErrorCharts.addResiduals(page, assessment, values);
        }
        DecisionRegions.add(page, examples, evaluation);
        return page;
    }

    private void addVerdict(Page page) {
        Score score = assessment.score();
        Measure measure = score.measure();
        Score baseline = assessment.baseline(measure);

        Choice choice = evaluation.choice();
        page.callout(
                        assessment.beatsBaseline() ? Page.Tone.GOOD : Page.Tone.BAD,
                        ModelText.warning(assessment).orElse("The model beats the baseline."),
                        ModelText.decision(evaluation, examples.data().usableRows().length)
                                + ModelText.doubt(evaluation)
                                        .map(doubt -> " " + doubt)
                                        .orElse(""))
                .figures(
                        measure.toString(),
                        ModelText.score(measure, score.mean()),
                        "baseline",
                        ModelText.score(measure, baseline.mean()),
                        "k",
                        ModelText.k(choice),
                        "scaling",
                        choice.scaling().toString(),
                        "weights",
                        choice.weighting().toString());
    }

    private void addColumns(Page page) {
        if (evaluation.choice().scaling() != Scaling.LEARNED) {
            return;
        }
        List<Preprocessing.ColumnWeight> columns =
                evaluation.model().preprocessing().columnWeights();
        Bars bars = new Bars("Each column's share of the distance");
        columns.stream()
                .limit(MAX_BARS)
                .forEach(column -> bars.bar(
                        column.name() + (column.isLogarithmic() ? " (log)" : ""),
                        column.share(),
                        ResultTable.Cell.share(column.share()).text()));
        page.section("What makes a neighbour")
                .chart(
                        bars,
                        "The weights are learned from the training rows, so that neighbours have like targets. A skewed column counts by its logarithm."
                                + (columns.size() > MAX_BARS
                                        ? " These are the first " + MAX_BARS + " of " + columns.size() + "."
                                        : ""));
    }

    private void addCurve(Page page) {
        Validation validation = evaluation.validation();
        List<Validation.Trial> curve = validation.curve();
        page.section("The choice of k");
        if (curve.size() > 1) {
            double[] ks =
                    curve.stream().mapToDouble(trial -> trial.choice().k()).toArray();
            Plot plot = new Plot(
                            "Score against k",
                            Axis.log("k"),
                            Axis.linear(validation.best().score().measure().toString()))
                    .band(
                            "cross-validated",
                            ks,
                            each(curve, score -> score.mean() - score.spread()),
                            each(curve, score -> score.mean() + score.spread()))
                    .line("cross-validated", ks, each(curve, Score::mean))
                    .dashed(
                            "training",
                            ks,
                            evaluation.trainingScores().stream()
                                    .mapToDouble(score -> score)
                                    .toArray())
                    .markX("chosen", evaluation.choice().k());
            page.chart(
                    plot,
                    "A small k follows the noise, and a large one blurs real differences. The band is one standard "
                            + "deviation over the folds. The training score flatters: each row is its own nearest neighbour.");
        }
        ResultTable table = ScoreTables.curve(evaluation);
        page.table(table.header(), table.shown(), curve.indexOf(validation.best()));
    }

    /** The best k of each scaling, weighting and adjustment. */
    private void addAlternatives(Page page) {
        Validation validation = evaluation.validation();
        List<Validation.Trial> bests = validation.trials().stream()
                .collect(Collectors.groupingBy(
                        trial -> List.of(
                                trial.choice().scaling(),
                                trial.choice().weighting(),
                                trial.choice().adjustment()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(trials -> new Validation(trials, validation.rows(), validation.folds()).best())
                .toList();
        if (bests.size() > 1) {
            ResultTable table = ScoreTables.trials(bests);
            page.section("Scaling and weights")
                    .paragraph("Each at its best k. These scores made the choice, so the best of them is optimistic.")
                    .table(table.header(), table.shown(), bests.indexOf(validation.best()));
        }
    }

    private static double[] each(List<Validation.Trial> trials, ToDoubleFunction<Score> value) {
        return trials.stream().map(Validation.Trial::score).mapToDouble(value).toArray();
    }
}
