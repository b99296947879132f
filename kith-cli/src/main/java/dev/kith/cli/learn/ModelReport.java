package dev.kith.cli.learn;

import dev.kith.cli.report.Axis;
import dev.kith.cli.report.Page;
import dev.kith.cli.report.Plot;
import dev.kith.cli.report.ResultTable;
import dev.kith.learn.Assessment;
import dev.kith.learn.Choice;
import dev.kith.learn.Evaluation;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.Score;
import dev.kith.learn.Validation;
import dev.kith.learn.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The page that {@code --report} writes. */
record ModelReport(Examples examples, Evaluation evaluation, Assessment assessment) {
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
        addCurve(page);
        addAlternatives(page);
        switch (assessment.truth()) {
            case Labels<?> labels -> ErrorCharts.addConfusion(page, assessment, labels);
            case Values values -> ErrorCharts.addResiduals(page, assessment, values);
        }
        DecisionRegions.add(page, examples, evaluation);
        return page;
    }

    private void addVerdict(Page page) {
        Score score = assessment.score();
        Measure measure = score.measure();
        Score baseline = assessment.baseline(measure);
        boolean better = measure.isLoss() ? score.mean() < baseline.mean() : score.mean() > baseline.mean();
        boolean doubtful = score.folds().size() > 1 && !score.isClearlyAhead(baseline);
        String verdict = !better ? "does not beat" : doubtful ? "is not clearly ahead of" : "beats";
        Choice choice = evaluation.choice();
        page.callout(
                        !better ? Page.Tone.BAD : doubtful ? Page.Tone.WARNING : Page.Tone.GOOD,
                        "The model " + verdict + " the baseline",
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
                            Axis.linear(assessment.score().measure().toString()))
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

    /** The best k of each pair of a scaling and a weighting. */
    private void addAlternatives(Page page) {
        Validation validation = evaluation.validation();
        List<Validation.Trial> bests = validation.trials().stream()
                .collect(Collectors.groupingBy(
                        trial ->
                                List.of(trial.choice().scaling(), trial.choice().weighting()),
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
