package dev.kith.spark;

import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;

/** A Spark ML estimator that predicts the mean label of a row's k nearest neighbours. */
public final class KnnRegressor extends KnnEstimator<KnnRegressor, KnnRegressionModel>
        implements KnnParams.Regression<KnnRegressor> {
    /** An estimator with the default parameters. */
    public KnnRegressor() {
        this(Identifiable.randomUID("knnRegressor"));
    }

    /** For Spark, which copies and loads a stage by its uid. */
    public KnnRegressor(String uid) {
        super(uid);
        MlStages.setDefaults(this);
    }

    /** Reads what {@link #write} has written. */
    public static MLReader<KnnRegressor> read() {
        return MlStages.reader(KnnRegressor.class);
    }

    /** Loads what {@link #save} has saved. */
    public static KnnRegressor load(String path) {
        return read().load(path);
    }

    @Override
    public KnnRegressionModel fit(Dataset<?> data) {
        return copyValues(new KnnRegressionModel(uid()), ParamMap.empty())
                .trainedOn(TrainingSet.of(this, data).training())
                .setParent(this);
    }

    @Override
    KnnRegressor self() {
        return this;
    }
}
