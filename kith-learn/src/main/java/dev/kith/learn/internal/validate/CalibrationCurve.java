package dev.kith.learn.internal.validate;

import dev.kith.learn.Assessment;
import dev.kith.learn.Labels;
import dev.kith.learn.internal.numeric.KeySort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Sets the probabilities of an assessment against how often they came true. */
final class CalibrationCurve {
    private static final int BINS = 10;

    private CalibrationCurve() {}

    /** Bins of about equally many rows, which part no equal probabilities. */
    static List<Assessment.CalibrationBin> of(Assessment assessment, Labels<?> labels) {
        int[] rows = assessment.rows();
        IntUnaryOperator claimed = i -> labels.classes().size() == 2 ? 1 : assessment.predictedClass(i);
        IntToDoubleFunction probability = i -> assessment.probability(i, claimed.applyAsInt(i));
        int[] order = KeySort.byValue(IntStream.range(0, rows.length).toArray(), probability);
        List<Assessment.CalibrationBin> bins = new ArrayList<>();
        for (int from = 0, to = 1; to <= order.length; to++) {
            boolean isFull = to - from >= Math.ceilDiv(order.length, BINS);
            if (to == order.length
                    || (isFull && probability.applyAsDouble(order[to]) > probability.applyAsDouble(order[to - 1]))) {
                long hits = Arrays.stream(order, from, to)
                        .filter(i -> labels.code(rows[i]) == claimed.applyAsInt(i))
                        .count();
                double mean = Arrays.stream(order, from, to)
                        .mapToDouble(probability)
                        .average()
                        .orElseThrow();
                bins.add(new Assessment.CalibrationBin(mean, (double) hits / (to - from), to - from));
                from = to;
            }
        }
        return bins;
    }
}
