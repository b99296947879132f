package dev.kith.learn.diagnose;

import dev.kith.Vectors;
import dev.kith.learn.Assessment;
import dev.kith.learn.Dataset;
import dev.kith.learn.Knn;
import dev.kith.learn.Labels;
import dev.kith.learn.Learner;
import dev.kith.learn.Measure;
import dev.kith.learn.Scaling;
import dev.kith.learn.Step.Training;
import dev.kith.learn.Weighting;
import dev.kith.learn.diagnose.Predictability.Attempt;
import dev.kith.learn.diagnose.Predictability.Help;
import dev.kith.learn.internal.numeric.RandomDraws;
import dev.kith.learn.internal.relevance.Relevance;
import dev.kith.learn.internal.train.TargetCopies;
import dev.kith.learn.treat.Treatment;
import dev.kith.learn.treat.Treatment.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Validates each treatment against doing nothing, on the same rows and folds. */
final class TreatmentTrials {
    private static final int MIN_ROWS = 5;
    private static final int MAX_ROWS = 5_000;

    /** The lead of a winner. It is above the usual 2 because several treatments get a try. */
    private static final double STANDARD_ERRORS = 2.4;

    private static final double SMALLEST_GAIN = 0.01;

    /** From this many columns, a selection and a projection to far fewer are tried as well. */
    private static final int WIDE = 12;

    private TreatmentTrials() {}

    /** Refuses data that cannot fill the folds. */
    static void check(Dataset data) {
        int usable = data.usableRows().length;
        if (usable < MIN_ROWS) {
            throw new IllegalArgumentException(
                    "trying treatments needs " + MIN_ROWS + " rows with a target, but the data has " + usable);
        }
    }

    static Predictability run(
            DiagnosisSettings settings, Dataset all, Vectors table, List<String> names, Agreement agreement) {
        int[] usable = all.usableRows();
        int size = settings.sample() > 0 ? settings.sample() : Math.min(MAX_ROWS, settings.sampleSize(names.size()));
        int[] rows = RandomDraws.sample(usable, size, settings.seed());
        Dataset data = all.select(rows);
        Learner<?> plain = Knn.learner()
                .k(settings.k())
                .weights(Weighting.UNIFORM)
                .metric(settings.metric().asked())
                .sample(rows.length)
                .keep(data.inputs().names().toArray(String[]::new))
                .seed(settings.seed())
                .threads(settings.workers().threads());
        Assessment unscaled = plain.scale(Scaling.NONE).assess(data);
        Scaling rival =
                settings.scaling().filter(asked -> asked != Scaling.NONE).orElse(Scaling.STANDARD);
        Assessment scaled = plain.scale(rival).assess(data);
        Scaling scaling = settings.scaling()
                .orElse(scaled.score().mean() > unscaled.score().mean() ? rival : Scaling.NONE);
        Assessment untreated = scaling == Scaling.NONE ? unscaled : scaled;
        Measure measure = data.targets() instanceof Labels ? Measure.ACCURACY : Measure.R2;
        List<String> copies = data.inputs().columns() > 1 ? TargetCopies.find(data) : List.of();
        return new Predictability(
                agreement,
                help(
                        new Training(
                                table.select(rows),
                                data.targets(),
                                settings.seed(),
                                settings.workers().threads()),
                        names),
                rows.length,
                measure,
                untreated.baseline(measure).mean(),
                unscaled.score().mean(),
                scaled.score().mean(),
                scaling,
                beatsGuessing(untreated),
                attempts(
                        plain.scale(scaling),
                        data,
                        untreated,
                        copies.isEmpty() && !settings.metric().asked().isGower() ? candidates(names.size()) : List.of(),
                        settings),
                copies);
    }

    private static List<Treatment> candidates(int columns) {
        if (columns == 1) {
            return List.of();
        }
        Stream<Treatment> narrow = columns < WIDE
                ? Stream.empty()
                : Stream.of(Treatment.of(Kind.FILTER, columns / 4), Treatment.of(Kind.PCA, Math.min(20, columns / 4)));
        return Stream.concat(Stream.of(Kind.values()).map(Treatment::of), narrow)
                .sorted(Comparator.comparing(Treatment::kind))
                .toList();
    }

    private static List<Attempt> attempts(
            Learner<?> plain,
            Dataset data,
            Assessment untreated,
            List<Treatment> treatments,
            DiagnosisSettings settings) {
        List<Attempt> attempts = new ArrayList<>();
        for (Treatment treatment : treatments) {
            settings.workers().listener().report("trying treatments", attempts.size(), treatments.size());
            Assessment treated = plain.steps(treatment).assess(data);
            Gain gain = Gain.of(RowScores.of(treated), RowScores.of(untreated));
            double score = treated.score().mean();
            boolean wins = gain.exceeds(STANDARD_ERRORS)
                    && score >= untreated.score().mean() + SMALLEST_GAIN
                    && beatsGuessing(treated);
            attempts.add(new Attempt(treatment, score, gain, wins));
        }
        return List.copyOf(attempts);
    }

    private static boolean beatsGuessing(Assessment assessment) {
        return Gain.of(RowScores.of(assessment), RowScores.ofGuessing(assessment))
                .exceeds(STANDARD_ERRORS);
    }

    private static List<Help> help(Training training, List<String> names) {
        Relevance alone = Relevance.univariate(training);
        Relevance together = Relevance.relief(training);
        return IntStream.range(0, names.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -Math.max(alone.evidence()[i], together.evidence()[i])))
                .map(i -> new Help(
                        names.get(i),
                        alone.strength()[i],
                        together.strength()[i],
                        alone.isClear(i) || together.isClear(i)))
                .toList();
    }
}
