package dev.kith.spark;

import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.sql.types.StructType;

/**
 * Fits a model, by checking the training rows and keeping them. Rows whose label is null or NaN are left out.
 *
 * @param <E> the class of the estimator
 * @param <M> the class of its model
 */
public abstract sealed class KnnEstimator<E extends KnnEstimator<E, M>, M extends KnnModel<M>> extends Estimator<M>
        implements KnnParams<E>, DefaultParamsWritable permits KnnClassifier, KnnRegressor {
    private final String uid;

    KnnEstimator(String uid) {
        this.uid = uid;
    }

    abstract E self();

    @Override
    public String uid() {
        return uid;
    }

    @Override
    public <T> E setParam(Param<T> param, T value) {
        set(param, value);
        return self();
    }

    @Override
    public StructType transformSchema(StructType schema) {
        return MlStages.transformSchema(this, schema);
    }

    @Override
    public E copy(ParamMap extra) {
        return defaultCopy(extra);
    }
}
