package dev.kith.learn.internal.validate;

import dev.kith.Neighbors;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.Score;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import java.util.Arrays;
import java.util.List;

/**
 * Forms a prediction from neighbours as they arrive, and grades it against the truth. Grades add up on a card: an
 * array of sums from which every measure follows, so cards merge by addition. One thread uses a judge.
 */
public abstract sealed class ScoreAccumulator permits ClassScores, ValueScores {
    /** A judge that predicts from the targets {@code known}, and grades against {@code truth}. */
    static ScoreAccumulator of(Targets known, Targets truth) {
        return switch (known) {
            case Labels<?> labels -> new ClassScores(labels, (Labels<?>) truth);
            case Values values -> new ValueScores(values, (Values) truth);
        };
    }

    /** Forgets the neighbours so far. */
    abstract void clear();

    /** Hears the next neighbour. */
    abstract void add(int row, double weight);

    /** Whether no neighbour had any weight. */
    abstract boolean isEmpty();

    /** One number of the prediction: a class's code, or a target's mean. */
    abstract double prediction(int target);

    abstract double[] newCard();

    /** Adds the present prediction, taken as one for a row of the truth, to a card. */
    abstract void grade(int row, double weight, double[] card);

    abstract double measure(double[] card, Measure measure);

    /** The score of one card for each fold or, if they are pooled, for each batch of folds. */
    Score score(List<double[]> cards, Measure measure, boolean pooled) {
        List<Double> values = cards.stream().map(card -> measure(card, measure)).toList();
        if (!pooled) {
            return new Score(
                    measure,
                    values.stream().mapToDouble(value -> value).average().orElseThrow(),
                    values);
        }
        double[] all = newCard();
        cards.forEach(card -> Arrays.setAll(all, i -> all[i] + card[i]));
        return new Score(measure, measure(all, measure), values);
    }

    /** The score of predicting each row of {@code truth} from its neighbours among {@code known}, with equal weights. */
    public static double score(Targets known, Targets truth, List<Neighbors> found, Measure measure) {
        ScoreAccumulator scores = of(known, truth);
        double[] card = scores.newCard();
        for (int query = 0; query < found.size(); query++) {
            scores.clear();
            found.get(query).forEach(neighbor -> scores.add((int) neighbor.id(), 1));
            scores.grade(query, 1, card);
        }
        return scores.measure(card, measure);
    }
}
