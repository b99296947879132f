package dev.kith.learn.internal.validate;

import dev.kith.learn.Assessment;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.Score;
import dev.kith.learn.Targets;
import dev.kith.learn.Values;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The predictions of one choice, and their scores beside the baseline's. */
public final class FoldScores implements Assessment {
    private static final int MODEL = 0;
    private static final int BASELINE = 1;

    private final Source source;
    private final Measure measure;
    private final Targets truth;
    private final int[] rows;
    private final Scoreboard board;
    private final int width;
    private final double[] predictions;
    private int unanswered;

    /** An empty assessment of rows in ascending order, with a board of two cells, to be filled by its {@link #listener}. */
    public FoldScores(Source source, Measure measure, Targets truth, int[] rows, Scoreboard board) {
        this.source = source;
        this.measure = measure;
        this.truth = truth;
        this.rows = rows;
        this.board = board;
        this.width = truth instanceof Values values ? values.width() : 1;
        this.predictions = new double[Math.multiplyExact(rows.length, width)];
    }

    @Override
    public Source source() {
        return source;
    }

    @Override
    public Score score() {
        return score(measure);
    }

    @Override
    public Score score(Measure measure) {
        return board.score(MODEL, measure);
    }

    @Override
    public Score baseline(Measure measure) {
        return board.score(BASELINE, measure);
    }

    @Override
    public int[] rows() {
        return rows.clone();
    }

    @Override
    public Targets truth() {
        return truth;
    }

    @Override
    public int predictedClass(int i) {
        return (int) predictions[i];
    }

    @Override
    public double predictedValue(int i, int target) {
        return predictions[i * width + target];
    }

    @Override
    public int unanswered() {
        return unanswered;
    }

    @Override
    public List<Confusion> confusion() {
        Map<Confusion, Integer> counts = new HashMap<>();
        if (truth instanceof Labels<?> labels) {
            for (int i = 0; i < rows.length; i++) {
                counts.merge(new Confusion(labels.code(rows[i]), predictedClass(i), 0), 1, Integer::sum);
            }
        }
        return counts.entrySet().stream()
                .map(cell -> new Confusion(cell.getKey().actual(), cell.getKey().predicted(), cell.getValue()))
                .sorted(Comparator.comparingInt(Confusion::actual).thenComparingInt(Confusion::predicted))
                .toList();
    }

    /** Listens to an examination of a single choice. */
    public CrossValidator.Listener listener() {
        return (row, _, judge, baseline) -> {
            board.hear(row, MODEL, judge, baseline);
            board.hear(row, BASELINE, baseline, baseline);
            unanswered += judge.equals(baseline) ? 1 : 0;
            int start = Arrays.binarySearch(rows, row) * width;
            for (int target = 0; target < width; target++) {
                predictions[start + target] = judge.prediction(target);
            }
        };
    }
}
