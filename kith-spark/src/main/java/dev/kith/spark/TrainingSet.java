package dev.kith.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count_if;
import static org.apache.spark.sql.functions.first;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.not;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.when;

import dev.kith.spark.internal.block.InternalRows;
import dev.kith.spark.internal.block.JoinSide;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What fitting finds in a DataFrame: the rows that have a label, and the largest label. */
record TrainingSet(TrainingRows training, double largestLabel) {
    /** Each prediction has a probability for every class up to the largest. */
    static final int MAX_CLASSES = 1_000_000;

    static final String UNNAMED = "row with monotonically_increasing_id";

    private static final Logger LOG = LoggerFactory.getLogger(TrainingSet.class);
    private static final String ID = "id";
    private static final String FEATURES = "features";
    private static final String LABEL = "label";

    static TrainingSet of(KnnParams<?> stage, Dataset<?> data) {
        MlStages.transformSchema(stage, data.schema());
        DataType labelType =
                data.schema().apply(stage.getOrDefault(stage.labelCol())).dataType();
        if (!(labelType instanceof NumericType)) {
            throw new IllegalArgumentException(
                    "labels must be numbers, not " + labelType.simpleString() + "; StringIndexer numbers classes");
        }
        Column features = MlStages.column(stage, stage.featuresCol()).as(FEATURES);
        Column labels = MlStages.column(stage, stage.labelCol())
                .cast(DataTypes.DoubleType)
                .as(LABEL);
        boolean hasIds = !stage.getOrDefault(stage.idCol()).isEmpty();
        Dataset<Row> rows = hasIds
                ? data.select(
                        features, labels, MlStages.column(stage, stage.idCol()).as(ID))
                : InternalRows.numbered(data.select(features, labels), ID, col(FEATURES), col(LABEL));
        String noun = hasIds ? TrainingRows.NOUN : "training " + UNNAMED;
        Column isKnown = col(LABEL).isNotNull().and(not(col(LABEL).isNaN()));
        double largest = checkLabels(rows, isKnown, noun, stage instanceof KnnParams.Classification);
        JoinInput input = JoinInput.labelled(rows.where(isKnown), col(ID), col(FEATURES), col(LABEL));
        JoinSide side =
                JoinSide.read(input.source(noun, null), MlStages.spec(stage).metric());
        TargetCopyWarning.of(side, stage instanceof KnnParams.Classification).ifPresent(LOG::warn);
        return new TrainingSet(new TrainingRows(side), largest);
    }

    private static double checkLabels(Dataset<Row> rows, Column isKnown, String noun, boolean classes) {
        Column label = col(LABEL);
        Column isValid = classes
                ? label.between(0, MAX_CLASSES - 1).and(label.mod(1).equalTo(0))
                : label.between(-Double.MAX_VALUE, Double.MAX_VALUE);
        Row summary = rows.agg(
                        max(when(isKnown, label)),
                        count_if(not(isKnown)),
                        first(when(isKnown.and(not(isValid)), struct(col(ID), label)), true))
                .first();
        if (summary.isNullAt(0)) {
            throw new IllegalArgumentException("there is no row with a label to learn from");
        }
        if (!summary.isNullAt(2)) {
            Row bad = summary.getStruct(2);
            String needs = classes ? "a whole number from 0 to " + (MAX_CLASSES - 1) : "a finite number";
            throw new IllegalArgumentException(
                    "the " + noun + " " + bad.get(0) + " has the label " + bad.get(1) + ", which is not " + needs);
        }
        if (summary.getLong(1) > 0) {
            LOG.warn("Left out {} training rows that have no label", summary.getLong(1));
        }
        return summary.getDouble(0);
    }
}
