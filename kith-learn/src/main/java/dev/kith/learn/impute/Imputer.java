package dev.kith.learn.impute;

import dev.kith.BadValueException;
import dev.kith.Progress;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Choice;
import dev.kith.learn.Inputs;
import dev.kith.learn.Scaling;
import dev.kith.learn.Weighting;
import dev.kith.learn.internal.numeric.Arguments;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * Fills each missing number with the mean of the nearest rows that have it, and each missing category with their vote.
 * Two rows are compared in the columns that both have. Instances are immutable.
 *
 * {@snippet :
 * Imputation result = Imputer.DEFAULT.k(5).impute(inputs);
 * Inputs complete = result.filled();
 * }
 *
 * <p>Without a k, it chooses k, and the scaling and weighting unless they are given, by hiding known cells.
 */
public final class Imputer {
    /** Chooses everything. */
    public static final Imputer DEFAULT = new Imputer();

    private static final int[] DEFAULT_KS = {1, 3, 5, 10, 20, 40};

    private OptionalInt k = OptionalInt.empty();
    private List<Scaling> scalings = List.of(Scaling.STANDARD, Scaling.NONE, Scaling.MINMAX);
    private List<Weighting> weightings = List.of(Weighting.UNIFORM, Weighting.DISTANCE);
    private long seed;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Progress progress = Progress.NONE;

    private Imputer() {}

    /**
     * Fixes the number of neighbours. The scaling then defaults to standard, and the weighting to uniform.
     *
     * @throws IllegalArgumentException if k is below 1
     */
    public Imputer k(int k) {
        return with(copy -> copy.k = OptionalInt.of(Arguments.atLeast(1, "k", k)));
    }

    /**
     * Fixes how the numbers are scaled before rows are compared.
     *
     * @throws IllegalArgumentException for {@link Scaling#LEARNED}
     */
    public Imputer scale(Scaling scaling) {
        return with(copy -> copy.scalings = List.of(scaling.withoutTarget()));
    }

    /** Fixes how much say each neighbour has. */
    public Imputer weights(Weighting weighting) {
        return with(copy -> copy.weightings = List.of(weighting));
    }

    /** The seed by which cells are hidden. The default is 0. */
    public Imputer seed(long seed) {
        return with(copy -> copy.seed = seed);
    }

    /** The threads to use. The default is all cores. No result depends on it. */
    public Imputer threads(int threads) {
        return with(copy -> copy.threads = Arguments.atLeast(1, "threads", threads));
    }

    /** Who hears how the work is getting on. */
    public Imputer progress(Progress progress) {
        return with(copy -> copy.progress = progress);
    }

    /**
     * Fills every missing value, unless its column has no value at all.
     *
     * @throws BadValueException if a number is infinite
     */
    public Imputation impute(Inputs inputs) {
        Workers workers = new Workers(threads, progress::report);
        FeatureCells cells = new FeatureCells(inputs, workers);
        Choice choice = new Choice(k.orElse(DEFAULT_KS[0]), scalings.getFirst(), weightings.getFirst());
        if (cells.incomplete().length == 0) {
            return new Imputation(inputs, choice, List.of());
        }
        HiddenCells hidden = new HiddenCells(cells, seed);
        if (k.isEmpty()) {
            choice = hidden.choose(scalings, weightings, DEFAULT_KS, workers);
        }
        return new Imputation(cells.filled(choice, workers), choice, hidden.columns(choice));
    }

    private Imputer with(Consumer<Imputer> change) {
        Imputer copy = new Imputer();
        copy.k = k;
        copy.scalings = scalings;
        copy.weightings = weightings;
        copy.seed = seed;
        copy.threads = threads;
        copy.progress = progress;
        change.accept(copy);
        return copy;
    }
}
