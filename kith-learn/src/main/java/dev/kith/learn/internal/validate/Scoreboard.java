package dev.kith.learn.internal.validate;

import dev.kith.learn.Dataset;
import dev.kith.learn.Measure;
import dev.kith.learn.Score;
import dev.kith.learn.Validation;
import dev.kith.learn.internal.train.ParameterGrid;
import dev.kith.learn.internal.train.SearchSpace;
import dev.kith.learn.internal.vote.Estimator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The scores of each cell of a grid, in each part of the rows, such as a fold. */
final class Scoreboard implements Recorder {
    private final Dataset test;
    private final List<Measure> measures;
    private final int cells;
    private final IntUnaryOperator partOfRow;
    private final boolean pooled;

    /** By part and then by cell. A part without rows is null. */
    private final ScoreAccumulator[] @Nullable [] parts;

    /** Parts are {@code pooled} if they are too small to score one by one, and only show the spread. */
    Scoreboard(Dataset test, List<Measure> measures, int cells, int parts, boolean pooled, IntUnaryOperator partOfRow) {
        this.test = test;
        this.measures = measures;
        this.cells = cells;
        this.partOfRow = partOfRow;
        this.pooled = pooled;
        this.parts = new ScoreAccumulator[parts][];
    }

    @Override
    public Scoreboard fork() {
        return fork(partOfRow);
    }

    /** An empty board that puts rows in other parts. */
    Scoreboard fork(IntUnaryOperator otherParts) {
        return new Scoreboard(test, measures, cells, parts.length, pooled, otherParts);
    }

    @Override
    public void record(int row, int cell, Estimator prediction, Estimator baseline) {
        part(partOfRow.applyAsInt(row))[cell].add(
                row, test.weight(row), prediction.isEmpty() ? baseline : prediction, baseline);
    }

    @Override
    public void merge(Recorder fork) {
        Scoreboard other = (Scoreboard) fork;
        for (int part = 0; part < parts.length; part++) {
            ScoreAccumulator[] theirs = other.parts[part];
            for (int cell = 0; theirs != null && cell < cells; cell++) {
                part(part)[cell].merge(theirs[cell]);
            }
        }
    }

    /** A view of the parts from {@code from} up to {@code to}. */
    Scoreboard slice(int from, int to) {
        Scoreboard slice = new Scoreboard(test, measures, cells, to - from, pooled, partOfRow);
        System.arraycopy(parts, from, slice.parts, 0, to - from);
        return slice;
    }

    Score score(int cell, Measure measure) {
        List<Double> values = new ArrayList<>();
        boolean isWhole = !pooled;
        for (ScoreAccumulator[] part : parts) {
            double value = part == null ? Double.NaN : part[cell].measure(measure);
            isWhole &= part == null || !Double.isNaN(value);
            if (!Double.isNaN(value)) {
                values.add(value);
            }
        }
        double mean = isWhole
                ? values.stream().mapToDouble(value -> value).average().orElseThrow()
                : total(cell).measure(measure);
        return new Score(measure, mean, values);
    }

    /** A cell's sums over all parts. */
    ScoreAccumulator total(int cell) {
        return totalWithout(-1, cell);
    }

    /** For each part that has rows, a cell's score over all the others. */
    double[] leavingOut(int cell, Measure measure) {
        return IntStream.range(0, parts.length)
                .filter(part -> parts[part] != null)
                .mapToDouble(part -> totalWithout(part, cell).measure(measure))
                .toArray();
    }

    /** Each cell's choice and score. The score is that of the votes before they are calibrated. */
    List<Validation.Trial> trials(ParameterGrid grid, SearchSpace space) {
        List<Validation.Trial> trials = new ArrayList<>();
        for (int cell = 0; cell < cells; cell++) {
            double confidence = space.calibrates() ? ((ClassScores) total(cell)).bestConfidence() : grid.confidence();
            trials.add(new Validation.Trial(grid.choice(cell, confidence), score(cell, space.criterion())));
        }
        return trials;
    }

    private ScoreAccumulator totalWithout(int omitted, int cell) {
        ScoreAccumulator total = ScoreAccumulator.of(test.targets(), measures);
        for (int part = 0; part < parts.length; part++) {
            ScoreAccumulator[] scores = parts[part];
            if (scores != null && part != omitted) {
                total.merge(scores[cell]);
            }
        }
        return total;
    }

    private ScoreAccumulator[] part(int part) {
        ScoreAccumulator[] scores = parts[part];
        if (scores == null) {
            scores = new ScoreAccumulator[cells];
            Arrays.setAll(scores, _ -> ScoreAccumulator.of(test.targets(), measures));
            parts[part] = scores;
        }
        return scores;
    }
}
