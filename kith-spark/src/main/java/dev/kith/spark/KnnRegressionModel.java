package dev.kith.spark;

import org.apache.spark.ml.util.MLReader;

/** What {@link KnnRegressor} fits. */
public final class KnnRegressionModel extends KnnModel<KnnRegressionModel>
        implements KnnParams.Regression<KnnRegressionModel> {
    /** For Spark, which copies and loads a stage by its uid. */
    public KnnRegressionModel(String uid) {
        super(uid);
        MlStages.setDefaults(this);
    }

    /** Reads what {@link #write} has written. */
    public static MLReader<KnnRegressionModel> read() {
        return reader(KnnRegressionModel.class);
    }

    /** Loads what {@link #save} has saved. */
    public static KnnRegressionModel load(String path) {
        return read().load(path);
    }

    @Override
    int classes() {
        return 0;
    }

    @Override
    KnnRegressionModel self() {
        return this;
    }
}
