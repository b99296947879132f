package dev.kith.learn.impute;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Choice;
import dev.kith.learn.Inputs;
import dev.kith.learn.Labels;
import dev.kith.learn.Scaling;
import dev.kith.learn.Weighting;
import dev.kith.learn.internal.donor.DonorSearch;
import dev.kith.learn.internal.donor.Donors;
import dev.kith.learn.internal.numeric.RandomDraws;
import dev.kith.learn.internal.numeric.ScratchMemory;
import dev.kith.learn.internal.prepare.FeatureEncoder;
import dev.kith.learn.internal.split.RowIdentity;
import dev.kith.learn.internal.vote.Neighborhood;
import dev.kith.learn.internal.vote.RunningMean;
import dev.kith.learn.internal.vote.VoteCounter;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The cells of a table as numbers: a category is its code, and a missing value NaN. Features count the numbers first. */
final class FeatureCells {
    private final Inputs inputs;
    private final int numbers;
    private final int[] firstCopy;

    /** For each donor, the first row that it stands for. */
    private final int[] distinct;

    private final int[] missing;

    /** For each feature, its mean or its commonest code. */
    private final double[] plainFills;

    FeatureCells(Inputs inputs, Workers workers) {
        var _ = inputs.isComplete(workers.threads());
        RowIdentity identity = RowIdentity.of(inputs, workers);
        this.inputs = inputs;
        this.numbers = inputs.numberNames().size();
        this.firstCopy = identity.firstCopy();
        this.distinct = Donors.distinctRows(identity.hashes(), firstCopy);
        this.missing = new int[inputs.columns()];
        this.plainFills = new double[missing.length];
        Fill[] fills = IntStream.range(0, missing.length)
                .mapToObj(feature -> new Fill(isCategory(feature)))
                .toArray(Fill[]::new);
        for (int row = 0; row < inputs.size(); row++) {
            for (int feature = 0; feature < missing.length; feature++) {
                double value = get(row, feature);
                if (Double.isNaN(value)) {
                    missing[feature]++;
                } else {
                    fills[feature].add(value, 1, 0);
                }
            }
        }
        Arrays.setAll(plainFills, feature -> fills[feature].orElse(Double.NaN));
    }

    int size() {
        return inputs.size();
    }

    String name(int feature) {
        return isCategory(feature)
                ? inputs.textNames().get(feature - numbers)
                : inputs.numberNames().get(feature);
    }

    boolean isCategory(int feature) {
        return feature >= numbers;
    }

    double get(int row, int feature) {
        if (!isCategory(feature)) {
            return inputs.numbers().orElseThrow().get(row, feature);
        }
        int code = inputs.text(feature - numbers).code(row);
        return code < 0 ? Double.NaN : code;
    }

    int missing(int feature) {
        return missing[feature];
    }

    /** The features that some row lacks. */
    int[] incomplete() {
        return IntStream.range(0, missing.length)
                .filter(feature -> missing[feature] > 0)
                .toArray();
    }

    double plainFill(int feature) {
        return plainFills[feature];
    }

    /** For each row, the donor that stands for it. */
    int[] donorOfRow() {
        int[] donors = new int[firstCopy.length];
        IntStream.range(0, distinct.length).forEach(donor -> donors[distinct[donor]] = donor);
        return RandomDraws.pick(donors, firstCopy);
    }

    /** The distinct rows, scaled and encoded. */
    Donors donors(Scaling scaling, ScratchMemory memory, Workers workers) {
        FeatureEncoder encoder =
                FeatureEncoder.fit(inputs, IntStream.range(0, size()).toArray(), scaling, true, true, workers);
        Vectors points = encoder.apply(inputs, distinct, Precision.DOUBLE, memory, workers);
        return new Donors(points, Donors.counts(distinct, firstCopy), encoder.sources());
    }

    /** What a feature's donors make of it. */
    double estimate(int feature, Neighborhood near, int k, Weighting weighting) {
        Fill fill = new Fill(isCategory(feature));
        for (int rank = 0; near.isAmong(rank, k); rank++) {
            fill.add(get(distinct[near.point(rank)], feature), near.weight(rank, k, weighting), near.tier(rank));
        }
        return fill.orElse(plainFills[feature]);
    }

    /** The table with its missing cells filled. Equal rows are searched once. */
    Inputs filled(Choice choice, Workers workers) {
        // The fills of all donors lie in one array, each donor's in the order of its features.
        int[] starts = new int[distinct.length + 1];
        IntStream.Builder found = IntStream.builder();
        for (int donor = 0, count = 0; donor < distinct.length; starts[++donor] = count) {
            for (int feature = 0; feature < missing.length; feature++) {
                if (Double.isNaN(get(distinct[donor], feature))) {
                    found.add(feature);
                    count++;
                }
            }
        }
        int[] lacked = found.build().toArray();
        IntBinaryOperator place =
                (donor, feature) -> Arrays.binarySearch(lacked, starts[donor], starts[donor + 1], feature);
        int[] receivers = IntStream.range(0, distinct.length)
                .filter(donor -> starts[donor + 1] > starts[donor])
                .toArray();
        double[] fills = new double[lacked.length];
        try (ScratchMemory memory = new ScratchMemory()) {
            Donors donors = donors(choice.scaling(), memory, workers);
            DonorSearch.Sink sink = (i, feature, near) -> fills[place.applyAsInt(receivers[i], feature)] =
                    estimate(feature, near, choice.k(), choice.weighting());
            new DonorSearch(
                            donors,
                            choice.k(),
                            receivers.length,
                            i -> donors.request(donors.points().row(receivers[i])),
                            sink)
                    .run("imputing", workers);
        }
        int[] donorOfRow = donorOfRow();
        return table((row, feature) -> {
            double value = get(row, feature);
            return Double.isNaN(value) ? fills[place.applyAsInt(donorOfRow[row], feature)] : value;
        });
    }

    private interface CellSource {
        double get(int row, int feature);
    }

    private Inputs table(CellSource cells) {
        Inputs table = inputs.numbers()
                .map(given -> Vectors.generate(
                        size(),
                        numbers,
                        given.precision().widened(),
                        (row, point) -> Arrays.setAll(point, column -> cells.get(row, column))))
                .map(values -> Inputs.of(values, inputs.numberNames()))
                .orElseGet(() -> Inputs.ofSize(size()));
        for (int column = 0; column < inputs.textNames().size(); column++) {
            int feature = numbers + column;
            int[] codes = IntStream.range(0, size())
                    .map(row -> Double.isNaN(plainFills[feature]) ? -1 : (int) cells.get(row, feature))
                    .toArray();
            table = table.withText(name(feature), Labels.of(inputs.text(column).classes(), codes));
        }
        return table;
    }

    /** A mean of numbers, or a vote among codes. */
    private static final class Fill {
        private final RunningMean mean = new RunningMean();
        private final @Nullable VoteCounter votes;

        Fill(boolean isCategory) {
            votes = isCategory ? new VoteCounter() : null;
        }

        void add(double value, double weight, int tier) {
            mean.add(value, weight);
            if (votes != null) {
                votes.add((int) value, weight, tier);
            }
        }

        double orElse(double other) {
            return mean.isEmpty() ? other : votes == null ? mean.value() : votes.leader();
        }
    }
}
