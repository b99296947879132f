package dev.kith.spark;

import static org.apache.spark.sql.functions.col;

import dev.kith.Metric;
import dev.kith.learn.Weighting;
import dev.kith.spark.internal.block.SourceColumns;
import dev.kith.spark.internal.search.JoinSpec;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** What estimators and models make of their parameters. */
final class MlStages {
    private static final int DEFAULT_K = 5;

    /** A column that a model adds, and the column of {@link PredictionRule#SCHEMA} that fills it. */
    record Output(String name, String source) {
        DataType type() {
            return PredictionRule.SCHEMA.apply(source).dataType();
        }
    }

    private MlStages() {}

    static void setDefaults(KnnParams<?> stage) {
        stage.setDefault(stage.k(), DEFAULT_K);
        stage.setDefault(stage.metric(), "euclidean");
        stage.setDefault(stage.weights(), "uniform");
        stage.setDefault(stage.targetRecall(), 1.0);
        stage.setDefault(stage.blockBytes(), 0L);
        stage.setDefault(stage.idCol(), "");
        stage.setDefault(stage.featuresCol(), "features");
        stage.setDefault(stage.labelCol(), "label");
        stage.setDefault(stage.predictionCol(), "prediction");
        if (stage instanceof KnnParams.Classification<?> classifier) {
            stage.setDefault(classifier.probabilityCol(), "probability");
            stage.setDefault(classifier.rawPredictionCol(), "rawPrediction");
        }
        if (stage instanceof KnnParams.Regression<?> regressor) {
            stage.setDefault(regressor.spreadCol(), "");
        }
    }

    static JoinSpec spec(KnnParams<?> stage) {
        String metric = JoinSpec.nameOf(Metric.parse(stage.getOrDefault(stage.metric())));
        return new JoinSpec(
                stage.getK(),
                Double.POSITIVE_INFINITY,
                metric,
                (double) stage.getOrDefault(stage.targetRecall()),
                false,
                stage instanceof KnnParams.Regression,
                null);
    }

    static List<Output> outputs(KnnParams<?> stage) {
        Stream.Builder<Output> outputs = Stream.builder();
        if (stage instanceof KnnParams.Classification<?> classifier) {
            outputs.add(new Output(stage.getOrDefault(classifier.rawPredictionCol()), PredictionRule.PROBABILITY));
            outputs.add(new Output(stage.getOrDefault(classifier.probabilityCol()), PredictionRule.PROBABILITY));
        }
        outputs.add(new Output(stage.getOrDefault(stage.predictionCol()), PredictionRule.PREDICTION));
        if (stage instanceof KnnParams.Regression<?> regressor) {
            outputs.add(new Output(stage.getOrDefault(regressor.spreadCol()), PredictionRule.SPREAD));
        }
        return outputs.build().filter(output -> !output.name.isEmpty()).toList();
    }

    /** Checks the parameters and the input, and adds the outputs. */
    static StructType transformSchema(KnnParams<?> stage, StructType input) {
        spec(stage);
        Weighting.parse(stage.getOrDefault(stage.weights()));
        SourceColumns.readAs(
                input.apply(stage.getOrDefault(stage.featuresCol())).dataType());
        StructType schema = input;
        for (Output output : outputs(stage)) {
            if (Stream.of(schema.fieldNames()).anyMatch(output.name::equalsIgnoreCase)) {
                throw new IllegalArgumentException("there is already a column '" + output.name + "'");
            }
            schema = schema.add(output.name, output.type(), false);
        }
        return schema;
    }

    /** Reads a stage's parameters, and refuses what another class has saved. */
    static <S> MLReader<S> reader(Class<S> type) {
        return new MLReader<>() {
            @Override
            public S load(String path) {
                Object stage =
                        new DefaultParamsReader<>().session(sparkSession()).load(path);
                if (!type.isInstance(stage)) {
                    throw new IllegalArgumentException(
                            path + " holds a " + stage.getClass().getSimpleName() + ", not a " + type.getSimpleName());
                }
                return type.cast(stage);
            }
        };
    }

    /** The column that a parameter names, whatever characters are in the name. */
    static Column column(KnnParams<?> stage, Param<String> name) {
        return col(QuotingUtils.quoteIdentifier(stage.getOrDefault(name)));
    }
}
