package dev.kith.spark;

import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.Model;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.ml.util.MLWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Training rows that predict for new ones. They stay on the executors, so a model may be larger than any machine. Its
 * parameters, such as k, can be changed without fitting again.
 *
 * @param <M> the class of the model
 */
public abstract sealed class KnnModel<M extends KnnModel<M>> extends Model<M>
        implements KnnParams<M>, DefaultParamsWritable permits KnnClassificationModel, KnnRegressionModel {
    private static final String DATA = "data";

    private final String uid;
    private @Nullable TrainingRows training;

    KnnModel(String uid) {
        this.uid = uid;
    }

    abstract M self();

    /** The number of classes, or 0 for regression. */
    abstract int classes();

    @Override
    public String uid() {
        return uid;
    }

    /** The length of the features. */
    public int numFeatures() {
        return training().side().shape().dimensions();
    }

    @Override
    public <T> M setParam(Param<T> param, T value) {
        set(param, value);
        return self();
    }

    @Override
    public StructType transformSchema(StructType schema) {
        return MlStages.transformSchema(this, schema);
    }

    /** Adds the predictions. The rows keep their order if the model is small enough to be broadcast. */
    @Override
    public Dataset<Row> transform(Dataset<?> data) {
        transformSchema(data.schema());
        return new ModelTransform(this, training(), new PredictionRule(getOrDefault(weights()), classes(), getK()))
                .addTo(data.toDF());
    }

    @Override
    public M copy(ParamMap extra) {
        M copy = defaultCopy(extra);
        return copy.trainedOn(training()).setParent(parent());
    }

    /** Writes the parameters as Spark does, and the training rows as Parquet in the folder {@code data}. */
    @Override
    public MLWriter write() {
        MLWriter parameters = DefaultParamsWritable.super.write();
        return new MLWriter() {
            @Override
            public void saveImpl(String path) {
                parameters.session(sparkSession()).saveImpl(path);
                training().save(sparkSession(), new Path(path, DATA).toString());
            }
        };
    }

    static <M extends KnnModel<M>> MLReader<M> reader(Class<M> type) {
        return new MLReader<>() {
            @Override
            public M load(String path) {
                M model = MlStages.reader(type).session(sparkSession()).load(path);
                return model.trainedOn(TrainingRows.load(
                        sparkSession(),
                        new Path(path, DATA).toString(),
                        MlStages.spec(model).metric()));
            }
        };
    }

    M trainedOn(TrainingRows rows) {
        this.training = rows;
        return self();
    }

    private TrainingRows training() {
        if (training == null) {
            throw new IllegalStateException("a model comes from fit or load, not from its constructor");
        }
        return training;
    }
}
