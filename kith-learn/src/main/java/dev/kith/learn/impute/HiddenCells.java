package dev.kith.learn.impute;

import dev.kith.internal.exec.Workers;
import dev.kith.learn.Choice;
import dev.kith.learn.Scaling;
import dev.kith.learn.Weighting;
import dev.kith.learn.internal.donor.DonorSearch;
import dev.kith.learn.internal.donor.Donors;
import dev.kith.learn.internal.numeric.KeySort;
import dev.kith.learn.internal.numeric.RandomDraws;
import dev.kith.learn.internal.numeric.ScratchMemory;
import dev.kith.learn.internal.vote.RunningMean;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Known cells of the incomplete columns, each hidden in turn to see how well a choice restores it. */
final class HiddenCells {
    private static final int CELLS = 3_000;
    private static final int MIN_CELLS_OF_A_COLUMN = 30;

    private final FeatureCells cells;
    private final int[] donorOfRow;
    private final int[] rows;
    private final int[] features;

    /** For each choice that was tried, the loss of each hidden cell. */
    private final Map<Choice, double[]> losses = new LinkedHashMap<>();

    HiddenCells(FeatureCells cells, long seed) {
        this.cells = cells;
        this.donorOfRow = cells.donorOfRow();
        // Donors are ordered by what they hold, so the hidden cells do not depend on the order of the rows.
        int[] order = KeySort.sorted(IntStream.range(0, cells.size()).toArray(), row -> donorOfRow[row]);
        int[] incomplete = cells.incomplete();
        int each = Math.max(MIN_CELLS_OF_A_COLUMN, CELLS / incomplete.length);
        IntStream.Builder hiddenRows = IntStream.builder();
        IntStream.Builder hiddenFeatures = IntStream.builder();
        for (int feature : incomplete) {
            int[] known = IntStream.of(order)
                    .filter(row -> !Double.isNaN(cells.get(row, feature)))
                    .toArray();
            for (int row : RandomDraws.sample(known, known.length < 2 ? 0 : each, seed + feature)) {
                hiddenRows.add(row);
                hiddenFeatures.add(feature);
            }
        }
        this.rows = hiddenRows.build().toArray();
        this.features = hiddenFeatures.build().toArray();
    }

    /** The choice with the least loss, where each column's counts against that of its plain fill. Of equals, the first. */
    Choice choose(List<Scaling> scalings, List<Weighting> weightings, int[] ks, Workers workers) {
        for (Scaling scaling : scalings) {
            List<Choice> choices = weightings.stream()
                    .flatMap(weighting -> IntStream.of(ks).mapToObj(k -> new Choice(k, scaling, weighting)))
                    .toList();
            double[][] found = new double[choices.size()][rows.length];

            DonorSearch.Sink sink = (i, feature, near) -> {
                for (int choice = 0; choice < found.length; choice++) {
                    found[choice][i] = loss(
                            i,
                            cells.estimate(
                                    feature,
                                    near,
                                    choices.get(choice).k(),
                                    choices.get(choice).weighting()));
                }
            };
            try (ScratchMemory memory = new ScratchMemory()) {
                Donors donors = cells.donors(scaling, memory, workers);
                new DonorSearch(donors, ks[ks.length - 1], rows.length, i -> request(donors, i), sink)
                        .run("choosing", workers);
            }
            IntStream.range(0, found.length).forEach(choice -> losses.put(choices.get(choice), found[choice]));
        }
        double[] baselines = meansByFeature(this::plainLoss);
        return Collections.min(losses.entrySet(), Comparator.comparingDouble(tried -> {
                    double[] means = meansByFeature(i -> tried.getValue()[i]);
                    return IntStream.range(0, means.length)
                            .filter(f -> baselines[f] > 0)
                            .mapToDouble(f -> means[f] / baselines[f])
                            .sum();
                }))
                .getKey();
    }

    /** The incomplete columns, with their errors if the choice was tried. */
    List<Imputation.FilledColumn> columns(Choice choice) {
        double[] tried = losses.get(choice);
        double[] errors = meansByFeature(i -> tried == null ? Double.NaN : tried[i]);
        double[] baselines = meansByFeature(i -> tried == null ? Double.NaN : plainLoss(i));
        return IntStream.of(cells.incomplete())
                .mapToObj(feature -> {
                    DoubleUnaryOperator root = loss -> cells.isCategory(feature) ? loss : Math.sqrt(loss);
                    return new Imputation.FilledColumn(
                            cells.name(feature),
                            cells.missing(feature),
                            cells.missing(feature) < cells.size(),
                            root.applyAsDouble(errors[feature]),
                            root.applyAsDouble(baselines[feature]));
                })
                .toList();
    }

    private DonorSearch.Request request(Donors donors, int i) {
        double[] point = donors.points().row(donorOfRow[rows[i]]);
        Arrays.fill(point, donors.start(features[i]), donors.start(features[i] + 1), Double.NaN);
        return new DonorSearch.Request(point, new int[] {features[i]}, donorOfRow[rows[i]]);
    }

    private double plainLoss(int i) {
        return loss(i, cells.plainFill(features[i]));
    }

    private double loss(int i, double estimate) {
        double gap = estimate - cells.get(rows[i], features[i]);
        return cells.isCategory(features[i]) ? Math.signum(Math.abs(gap)) : gap * gap;
    }

    /** The mean loss of each feature's hidden cells, or NaN if it has none. */
    private double[] meansByFeature(IntToDoubleFunction loss) {
        int[] incomplete = cells.incomplete();
        RunningMean[] means = new RunningMean[incomplete[incomplete.length - 1] + 1];
        Arrays.setAll(means, _ -> new RunningMean());
        IntStream.range(0, rows.length).forEach(i -> means[features[i]].add(loss.applyAsDouble(i), 1));
        return Stream.of(means).mapToDouble(RunningMean::value).toArray();
    }
}
