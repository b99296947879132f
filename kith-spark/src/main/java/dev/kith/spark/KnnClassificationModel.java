package dev.kith.spark;

import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.util.MLReader;

/** What {@link KnnClassifier} fits. */
public final class KnnClassificationModel extends KnnModel<KnnClassificationModel>
        implements KnnParams.Classification<KnnClassificationModel> {
    /** For Spark, which copies and loads a stage by its uid. */
    public KnnClassificationModel(String uid) {
        super(uid);
        MlStages.setDefaults(this);
    }

    /** Reads what {@link #write} has written. */
    public static MLReader<KnnClassificationModel> read() {
        return reader(KnnClassificationModel.class);
    }

    /** Loads what {@link #save} has saved. */
    public static KnnClassificationModel load(String path) {
        return read().load(path);
    }

    /** The number of classes, which fitting sets. It is a parameter so that it is copied and saved with the others. */
    public IntParam classCount() {
        return new IntParam(
                this, "classCount", "the number of classes", ParamValidators.inRange(1, TrainingSet.MAX_CLASSES));
    }

    /** The length of each vector of probabilities. */
    public int numClasses() {
        return (int) getOrDefault(classCount());
    }

    @Override
    int classes() {
        return numClasses();
    }

    @Override
    KnnClassificationModel self() {
        return this;
    }
}
