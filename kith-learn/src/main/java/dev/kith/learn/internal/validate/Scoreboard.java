package dev.kith.learn.internal.validate;

import dev.kith.learn.Dataset;
import dev.kith.learn.Measure;
import dev.kith.learn.Scaling;
import dev.kith.learn.Score;
import dev.kith.learn.Validation;
import dev.kith.learn.internal.train.ParameterGrid;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A card for each cell of a grid in each scored part of the rows. */
public final class Scoreboard implements CrossValidator.Listener {
    private final Dataset test;
    private final ScoreAccumulator scorer;
    private final IntUnaryOperator partOfRow;
    private final boolean pooled;
    private final double[][][] cards;

    Scoreboard(Dataset test, int cells, int parts, boolean pooled, IntUnaryOperator partOfRow) {
        this.test = test;
        this.scorer = ScoreAccumulator.of(test.targets(), test.targets());
        this.partOfRow = partOfRow;
        this.pooled = pooled;
        this.cards = new double[cells][parts][];
        Arrays.stream(cards).forEach(cell -> Arrays.setAll(cell, _ -> scorer.newCard()));
    }

    /** A board whose parts are the folds. */
    public static Scoreboard of(Dataset data, int cells, FoldAssignment partition) {
        int parts = partition.parts();
        return new Scoreboard(
                data, cells, parts, partition.isPooled(), row -> partition.foldOfRow()[row] % parts);
    }

    /** A board that scores all rows together. */
    public static Scoreboard of(Dataset test, int cells) {
        return new Scoreboard(test, cells, 1, false, _ -> 0);
    }

    @Override
    public void hear(int row, int cell, ScoreAccumulator judge, ScoreAccumulator baseline) {
        judge.grade(row, test.weight(row), cards[cell][partOfRow.applyAsInt(row)]);
    }

    public Score score(int cell, Measure measure) {
        return scorer.score(Arrays.asList(cards[cell]), measure, pooled);
    }

    public List<Validation.Trial> trials(ParameterGrid grid, Scaling scaling, Measure measure) {
        return IntStream.range(0, cards.length)
                .mapToObj(cell -> new Validation.Trial(grid.choice(scaling, cell), score(cell, measure)))
                .toList();
    }
}
