package dev.kith.learn;

import dev.kith.KithFile;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbors;
import dev.kith.Progress;
import dev.kith.Vectors;
import dev.kith.internal.store.Memory;
import dev.kith.learn.internal.file.ModelFile;
import dev.kith.learn.internal.train.DatasetChecks;
import dev.kith.learn.internal.train.Explanation;
import dev.kith.learn.internal.train.FittedModel;
import dev.kith.learn.internal.vote.TieSearch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A trained, immutable predictor that carries its preprocessing. Any number of threads may use one.
 *
 * @param <P> the type of its predictions
 */
public abstract sealed class Model<P extends Prediction> implements AutoCloseable permits Classifier, Regressor {
    /** The {@linkplain KithFile#kind kind} of a model file. */
    public static final String KIND = "model";

    private final FittedModel fitted;
    private final TieSearch search;

    Model(FittedModel fitted) {
        this.fitted = fitted;
        this.search = fitted.training().search(fitted.choice().k(), fitted.radius());
    }

    /** Maps a saved model into memory. Its labels are text. Close it to release the file. */
    public static Model<?> open(Path path) throws IOException {
        return open(path, Model.class, "model");
    }

    /** The model in a file that is open, perhaps with sections of your own. Closing either closes both. */
    public static Model<?> of(KithFile file, int threads) throws IOException {
        return of(ModelFile.read(file, "the file", threads));
    }

    private static Model<?> of(ModelFile saved) {
        return of(saved.fitted(), saved.targets());
    }

    static Model<?> of(FittedModel fitted, Targets targets) {
        return switch (targets) {
            case Labels<?> labels -> new Classifier<>(fitted, labels);
            case Values values -> new Regressor(fitted, values);
        };
    }

    static Model<?> open(Path path, Class<?> type, String noun) throws IOException {
        KithFile file = KithFile.open(path);
        try {
            Model<?> model = of(
                    ModelFile.read(file, path.toString(), Runtime.getRuntime().availableProcessors()));
            if (!type.isInstance(model)) {
                throw new IOException(path + " holds another kind of model than a " + noun);
            }
            return model;
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Saves the model, with its preprocessing and its labels as text. The file appears whole or not at all. */
    public void save(Path path) throws IOException {
        toFile().save(path);
    }

    /** What {@link #save} would write, to which you can add sections of your own. */
    public KithFile toFile() {
        return new ModelFile(fitted, targets()).write();
    }

    /** Releases the file that the model was opened from, if any. */
    @Override
    public void close() {
        KithFile source = fitted.source();
        if (source != null) {
            source.close();
        }
    }

    /** The k, scaling, weighting, adjustment and calibration in use. */
    public Choice choice() {
        return fitted.choice();
    }

    /** The distance beyond which a row is no neighbour, if there is one. */
    public OptionalDouble radius() {
        return fitted.radius();
    }

    /** How the choice was made. It is empty if nothing was validated, and for a model read from a file. */
    public Optional<Validation> validation() {
        return Optional.ofNullable(fitted.validation());
    }

    /** What is done to a row before it is searched. */
    public Preprocessing preprocessing() {
        return new Preprocessing(fitted.training().pipeline());
    }

    /** How distances are measured. */
    public Metric metric() {
        return fitted.training().index().metric();
    }

    /** How neighbours are found. */
    public Method method() {
        return fitted.training().index().method();
    }

    /** The number of rows that it predicts from. */
    public int size() {
        return fitted.training().members().rows().length;
    }

    /** The targets of the training data. */
    public abstract Targets targets();

    /** The whole prediction for a row's numbers and texts, with the neighbours behind it. */
    public P explain(double[] row, @Nullable String... texts) {
        double[] point = preprocessing().apply(row, texts);
        return prediction(
                Explanation.of(fitted, search.search(point), fitted.training().trendAt(point)));
    }

    /** The predictions for many rows, in their order. This is much faster than a call for each. */
    public List<P> predictAll(Vectors rows) {
        return predictAll(Inputs.of(rows));
    }

    /** The predictions for many rows of numbers and text. */
    public List<P> predictAll(Inputs inputs) {
        return predictAll(inputs, 0, inputs.size(), Progress.NONE);
    }

    /** The predictions for the rows from {@code from} up to {@code to}, whose neighbours must all fit in memory. */
    public List<P> predictAll(Inputs inputs, int from, int to, Progress progress) {
        Objects.checkFromToIndex(from, to, inputs.size());
        int[] rows = IntStream.range(from, to).toArray();
        DatasetChecks.coordinates(inputs, rows, metric());
        Vectors points = fitted.training().pipeline().apply(inputs, rows, Memory::allocate);
        List<Neighbors> found = search.searchAll(points, progress);
        return new AbstractList<>() {
            @Override
            public P get(int index) {
                return prediction(Explanation.of(
                        fitted, found.get(index), fitted.training().trendAt(points, index)));
            }

            @Override
            public int size() {
                return found.size();
            }
        };
    }

    abstract P prediction(Explanation explanation);

    FittedModel fitted() {
        return fitted;
    }
}
