package dev.kith.learn.internal.train;

import dev.kith.Vectors;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Labels;
import dev.kith.learn.Values;
import dev.kith.learn.internal.numeric.RandomDraws;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Finds features that restate the target: the same classes under other names, or the same numbers through a function
 * that keeps their order, such as a logarithm or another unit.
 */
public final class TargetCopies {
    /** The rows that are looked at. */
    public static final int MAX_SAMPLE = 2_000;

    /** Wider rows are pixels or embeddings. */
    public static final int MAX_COLUMNS = 2_000;

    private TargetCopies() {}

    /** The names of such features, the numbers first. */
    public static List<String> find(Dataset data) {
        Inputs inputs = data.inputs();
        int[] rows = RandomDraws.sample(data.usableRows(), MAX_SAMPLE, 0);
        List<CopyDetector> detectors = switch (data.targets()) {
            case Labels<?> labels -> List.of(new CopyDetector(rows, labels::code, false));
            case Values values ->
                IntStream.range(0, values.width())
                        .mapToObj(target -> new CopyDetector(rows, row -> values.get(row, target), true))
                        .toList();
        };

        List<String> copies = new ArrayList<>();
        for (int i = 0; i < inputs.numberNames().size() && inputs.columns() <= MAX_COLUMNS; i++) {
            int column = i;
            Vectors numbers = inputs.numbers().orElseThrow();
            IntToDoubleFunction values = row -> numbers.get(row, column);
            if (detectors.stream().anyMatch(target -> target.isRenamedBy(values) || target.isOrderedBy(values))) {
                copies.add(inputs.numberNames().get(column));
            }
        }
        for (int column = 0; column < inputs.textNames().size(); column++) {
            Labels<String> text = inputs.text(column);
            IntToDoubleFunction codes = row -> text.isMissing(row) ? Double.NaN : text.code(row);
            if (detectors.stream().anyMatch(target -> target.isRenamedBy(codes))) {
                copies.add(inputs.textNames().get(column));
            }
        }
        return List.copyOf(copies);
    }
}
