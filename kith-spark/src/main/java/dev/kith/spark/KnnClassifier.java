package dev.kith.spark;

import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;

/**
 * A Spark ML estimator that predicts the class with the most votes among a row's k nearest neighbours. Labels are whole
 * numbers from 0, as {@code StringIndexer} gives them. A tied vote goes to the tied class with the nearest member. Rows that tie at the k-th distance share the places that are left.
 */
public final class KnnClassifier extends KnnEstimator<KnnClassifier, KnnClassificationModel>
        implements KnnParams.Classification<KnnClassifier> {
    /** An estimator with the default parameters. */
    public KnnClassifier() {
        this(Identifiable.randomUID("knnClassifier"));
    }

    /** For Spark, which copies and loads a stage by its uid. */
    public KnnClassifier(String uid) {
        super(uid);
        MlStages.setDefaults(this);
    }

    /** Reads what {@link #write} has written. */
    public static MLReader<KnnClassifier> read() {
        return MlStages.reader(KnnClassifier.class);
    }

    /** Loads what {@link #save} has saved. */
    public static KnnClassifier load(String path) {
        return read().load(path);
    }

    @Override
    public KnnClassificationModel fit(Dataset<?> data) {
        TrainingSet trainingSet = TrainingSet.of(this, data);
        KnnClassificationModel model = copyValues(new KnnClassificationModel(uid()), ParamMap.empty());
        // StringIndexer declares all classes, some of which a fold may lack.
        Attribute label = Attribute.fromStructField(data.schema().apply(getOrDefault(labelCol())));
        int declared = label instanceof NominalAttribute nominal
                        && nominal.getNumValues().isDefined()
                ? (int) nominal.getNumValues().get()
                : 0;
        return model.setParam(model.classCount(), Math.max(declared, (int) trainingSet.largestLabel() + 1))
                .trainedOn(trainingSet.training())
                .setParent(this);
    }

    @Override
    KnnClassifier self() {
        return this;
    }
}
