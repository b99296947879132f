package dev.kith.spark;

import dev.kith.learn.Mean;
import dev.kith.learn.Vote;
import dev.kith.learn.Weighting;
import dev.kith.spark.internal.search.QueryAnswer;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.VectorUDT;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Turns labelled neighbours into a row of {@link #SCHEMA}, by Kith's own vote or mean.
 *
 * @param weights as {@link Weighting#parse} reads them
 * @param classes the number of classes, or 0 for regression
 * @param k the places, which rows that tie at the k-th distance share
 */
record PredictionRule(String weights, int classes, int k) implements Serializable {
    static final String QUERY = "kith_query";
    static final String PREDICTION = "kith_prediction";
    static final String PROBABILITY = "kith_probability";
    static final String SPREAD = "kith_spread";
    static final StructType SCHEMA = new StructType()
            .add(QUERY, DataTypes.LongType, false)
            .add(PREDICTION, DataTypes.DoubleType, false)
            .add(PROBABILITY, SQLDataTypes.VectorType(), false)
            .add(SPREAD, DataTypes.DoubleType, false);

    private static final VectorUDT VECTOR = new VectorUDT();
    private static final InternalRow NO_PROBABILITIES = VECTOR.serialize(Vectors.zeros(0));

    /** The rule, for one task. */
    Function<QueryAnswer, InternalRow> forTask() {
        Weighting weighting = Weighting.parse(weights);
        return answer -> {
            double[] labels = answer.labels();
            double[] shares = answer.shares(k);
            if (classes == 0) {
                Mean mean = Mean.of(answer.neighbors(), labels, weighting, shares);
                return row(answer.query(), mean.value(), NO_PROBABILITIES, mean.spread());
            }
            int[] codes = new int[labels.length];
            Arrays.setAll(codes, rank -> (int) labels[rank]);
            Vote vote = Vote.of(answer.neighbors(), codes, classes, weighting, shares);
            return row(answer.query(), vote.winner(), VECTOR.serialize(Vectors.dense(vote.probabilities())), 0);
        };
    }

    private static InternalRow row(long query, double prediction, InternalRow probabilities, double spread) {
        return new GenericInternalRow(new Object[] {query, prediction, probabilities, spread});
    }
}
