package dev.kith.spark;

import dev.kith.spark.internal.plan.JoinBudget;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamValidators;
import org.apache.spark.ml.param.Params;

/**
 * The parameters of the estimators and their models. Spark tells parameters apart by owner and name, so each call may
 * return a new one.
 *
 * @param <S> the class of the stage, which the setters return
 */
public interface KnnParams<S extends KnnParams<S>> extends Params {
    /** The number of neighbours. The default is 5. */
    default IntParam k() {
        return new IntParam(this, "k", "the number of neighbours", ParamValidators.inRange(1, Integer.MAX_VALUE - 1));
    }

    /** The name of a built-in metric. The default is "euclidean". */
    default Param<String> metric() {
        return new Param<>(this, "metric", "how distances are measured");
    }

    /** "uniform", the default, or "distance". */
    default Param<String> weights() {
        return new Param<>(this, "weights", "how much each neighbour counts: uniform or distance");
    }

    /** The share of the true neighbours to find. The default, 1, is exact. */
    default DoubleParam targetRecall() {
        return new DoubleParam(
                this,
                "targetRecall",
                "the share of the true neighbours to find",
                ParamValidators.inRange(0, 1, false, true));
    }

    /** As {@link NeighborJoin#blockBytes}. The default, 0, takes it from the executors' heap. */
    default LongParam blockBytes() {
        return new LongParam(
                this,
                "blockBytes",
                "the bytes of training rows in one task, or 0 to follow the heap",
                ParamValidators.inRange(0, JoinBudget.MAX_BLOCK_BYTES));
    }

    /** A column of unique ids, which name bad rows. The default, "", is none. */
    default Param<String> idCol() {
        return new Param<>(this, "idCol", "the column of unique ids, or empty for none");
    }

    /** The column of ML vectors or arrays of numbers. The default is "features". */
    default Param<String> featuresCol() {
        return new Param<>(this, "featuresCol", "the column of features");
    }

    /** The column of what is learned. The default is "label". */
    default Param<String> labelCol() {
        return new Param<>(this, "labelCol", "the column of labels");
    }

    /** The column to predict into. The default is "prediction". */
    default Param<String> predictionCol() {
        return new Param<>(this, "predictionCol", "the column of predictions, or empty for none");
    }

    /** Sets any parameter, and returns this stage. */
    <T> S setParam(Param<T> param, T value);

    /** Sets {@link #k}. */
    default S setK(int k) {
        return setParam(k(), k);
    }

    /** Sets {@link #metric}. */
    default S setMetric(String metric) {
        return setParam(metric(), metric);
    }

    /** Sets {@link #weights}. */
    default S setWeights(String weights) {
        return setParam(weights(), weights);
    }

    /** Sets {@link #targetRecall}. */
    default S setTargetRecall(double recall) {
        return setParam(targetRecall(), recall);
    }

    /** Sets {@link #blockBytes}. */
    default S setBlockBytes(long bytes) {
        return setParam(blockBytes(), bytes);
    }

    /** Sets {@link #idCol}. */
    default S setIdCol(String column) {
        return setParam(idCol(), column);
    }

    /** Sets {@link #featuresCol}. */
    default S setFeaturesCol(String column) {
        return setParam(featuresCol(), column);
    }

    /** Sets {@link #labelCol}. */
    default S setLabelCol(String column) {
        return setParam(labelCol(), column);
    }

    /** Sets {@link #predictionCol}. */
    default S setPredictionCol(String column) {
        return setParam(predictionCol(), column);
    }

    /** The value of {@link #k}. */
    default int getK() {
        return (int) getOrDefault(k());
    }

    /** The parameters that only classification has. */
    interface Classification<S extends Classification<S>> extends KnnParams<S> {
        /** The column for each class's share of the vote. The default is "probability". */
        default Param<String> probabilityCol() {
            return new Param<>(this, "probabilityCol", "the column of probabilities, or empty for none");
        }

        /** The same shares, where Spark's evaluators look for them. The default is "rawPrediction". */
        default Param<String> rawPredictionCol() {
            return new Param<>(this, "rawPredictionCol", "the column of scores, or empty for none");
        }

        /** Sets {@link #probabilityCol}. */
        default S setProbabilityCol(String column) {
            return setParam(probabilityCol(), column);
        }

        /** Sets {@link #rawPredictionCol}. */
        default S setRawPredictionCol(String column) {
            return setParam(rawPredictionCol(), column);
        }
    }

    /** The parameters that only regression has. */
    interface Regression<S extends Regression<S>> extends KnnParams<S> {
        /** The column for the standard deviation of the neighbours' labels. The default, "", leaves it out. */
        default Param<String> spreadCol() {
            return new Param<>(this, "spreadCol", "the column of the neighbours' spread, or empty for none");
        }

        /** Sets {@link #spreadCol}. */
        default S setSpreadCol(String column) {
            return setParam(spreadCol(), column);
        }
    }
}
