package dev.kith.learn.internal.validate;

import dev.kith.learn.Choice;
import dev.kith.learn.Dataset;
import dev.kith.learn.Measure;
import dev.kith.learn.Scaling;
import dev.kith.learn.Validation;
import dev.kith.learn.internal.train.ParameterGrid;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The inner loop of nested validation. The inner folds of an outer fold are the other outer folds. So the rows outside
 * folds a and b train one model, which validates on b for the choice of a, and on a for the choice of b: half the fits.
 */
public final class NestedValidation {
    private NestedValidation() {}

    /** For each fold, the best choice by a cross-validation that never sees that fold. */
    public static List<Choice> choose(
            CrossValidator examiner, Dataset data, FoldAssignment partition, ParameterGrid grid, Measure measure) {
        int count = partition.count();
        int[] foldOfRow = partition.foldOfRow();
        List<List<Validation.Trial>> trials = new ArrayList<>();
        IntStream.range(0, count).forEach(_ -> trials.add(new ArrayList<>()));
        for (Scaling scaling : grid.scalings()) {
            List<Scoreboard> boards = IntStream.range(0, count)
                    .mapToObj(outer -> new Scoreboard(
                            data,
                            grid.cells(),
                            count - 1,
                            partition.isPooled(),
                            row -> foldOfRow[row] < outer ? foldOfRow[row] : foldOfRow[row] - 1))
                    .toList();
            for (int first = 0; first < count; first++) {
                for (int second = first + 1; second < count; second++) {
                    int a = first;
                    int b = second;
                    int[] training = partition.rows(fold -> fold != a && fold != b);
                    int[] held = partition.rows(fold -> fold == a || fold == b);
                    examiner.examine(training, data, held, scaling, grid, (row, cell, judge, baseline) -> {
                        boards.get(foldOfRow[row] == a ? b : a).hear(row, cell, judge, baseline);
                    });
                }
            }
            for (int outer = 0; outer < count; outer++) {
                trials.get(outer).addAll(boards.get(outer).trials(grid, scaling, measure));
            }
        }
        return trials.stream()
                .map(inner -> new Validation(inner, partition.rows().length, count - 1)
                        .best()
                        .choice())
                .toList();
    }
}
