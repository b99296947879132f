package dev.kith.spark;

import static dev.kith.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Index;
import dev.kith.Metric;
import dev.kith.Neighbors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.evaluation.BinaryClassificationEvaluator;
import org.apache.spark.ml.feature.StringIndexer;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.tuning.CrossValidator;
import org.apache.spark.ml.tuning.CrossValidatorModel;
import org.apache.spark.ml.tuning.ParamGridBuilder;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EstimatorsTest {
    @TempDir
    Path folder;

    private static Dataset<Row> line(String values) {
        return SPARK.sql("select array(float(x)) as features, label from values " + values + " as rows(x, label)");
    }

    @Test
    void aTiedVoteGoesToTheNearestMemberAndRowsWithoutALabelAreLeftOut() {
        KnnClassificationModel model =
                new KnnClassifier().setK(2).fit(line("(3, 0d), (0, null), (1, 2d), (0, double('NaN'))"));
        Dataset<Row> result = model.transform(line("(0, 0)"));
        assertThat(result.columns()).containsExactly("features", "label", "rawPrediction", "probability", "prediction");
        assertThat(result.select("prediction", "probability").first())
                .isEqualTo(RowFactory.create(2.0, Vectors.dense(0.5, 0, 0.5)));
    }

    @Test
    void equalRowsShareTheVoteWhateverTheirOrder() {
        Dataset<Row> sorted = SPARK.range(0, 20_000, 1, 2)
                .selectExpr("array(float(id % 2)) as features", "if(id < 4000, 0, 1) as label");
        Row vote = new KnnClassifier().fit(sorted).transform(line("(0, 0)")).first();
        assertThat(vote.<Vector>getAs("probability").toArray()).containsExactly(new double[] {0.2, 0.8}, within(1e-12));
    }

    @Test
    void aRegressorSurvivesSavingAndItsParametersCanChange() throws IOException {
        String path = folder.resolve("model").toString();
        new KnnRegressor()
                .setK(3)
                .setWeights("distance")
                .setSpreadCol("spread")
                .fit(line("(2, 10), (2, 30), (5, 99)"))
                .save(path);
        KnnRegressionModel model = KnnRegressionModel.load(path);
        assertThat(model.transform(line("(2, 0)"))
                        .select("prediction", "spread")
                        .first())
                .isEqualTo(RowFactory.create(20.0, 10.0));
        assertThat(model.copy(new ParamMap().put(model.k(), 1))
                        .transform(line("(2, 0)"))
                        .first()
                        .<Double>getAs("prediction"))
                .isEqualTo(20);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> KnnClassificationModel.load(path))
                .withMessageContaining("holds a KnnRegressionModel");
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 8_000})
    void aBroadcastModelAndAPartitionedOnePredictAsOneMachine(long blockBytes) {
        Points training = Points.lattice(1_000, 2, 1);
        Points queries = Points.of(400, 2, 2, random -> random.nextInt(-14, 15) / 2.0);
        KnnRegressionModel model = new KnnRegressor()
                .setK(9)
                .setIdCol("id")
                .setBlockBytes(blockBytes)
                .fit(training.frame(2).selectExpr("*", "id % 100 as label"));
        List<Row> rows = model.transform(queries.frame(1).repartition(3)).collectAsList();
        Index index = training.index(Metric.EUCLIDEAN);
        assertThat(rows).hasSize(400).allSatisfy(row -> {
            Neighbors all = index.search(
                    row.<Double>getList(1).stream().mapToDouble(x -> x).toArray(), 1_000);
            double edge = all.distance(8);
            double[] inside = IntStream.range(0, 9)
                    .filter(rank -> all.distance(rank) < edge)
                    .mapToDouble(rank -> all.id(rank) % 100)
                    .toArray();
            double tied = IntStream.range(0, all.size())
                    .filter(rank -> all.distance(rank) == edge)
                    .mapToDouble(rank -> all.id(rank) % 100)
                    .average()
                    .orElseThrow();
            double mean = (Arrays.stream(inside).sum() + (9 - inside.length) * tied) / 9;
            assertThat(row.<Double>getAs("prediction")).isCloseTo(mean, within(1e-9));
        });
    }

    @Test
    void aPipelineIsTunedSavedAndLoaded() throws IOException {
        Dataset<Row> stripes =
                SPARK.range(0, 200, 1, 1).selectExpr("double(id) as x", "if(id % 40 < 20, 'ant', 'zebra') as animal");
        KnnClassifier knn = new KnnClassifier();
        Pipeline pipeline = new Pipeline().setStages(new PipelineStage[] {
            new StringIndexer().setInputCol("animal").setOutputCol("label").fit(stripes),
            new VectorAssembler().setInputCols(new String[] {"x"}).setOutputCol("features"),
            knn
        });
        CrossValidatorModel tuned = new CrossValidator()
                .setEstimator(pipeline)
                .setEstimatorParamMaps(new ParamGridBuilder()
                        .addGrid(knn.k(), new int[] {45, 3})
                        .build())
                .setEvaluator(new BinaryClassificationEvaluator().setNumBins(0))
                .setNumFolds(2)
                .setSeed(1)
                .fit(stripes);
        String path = folder.resolve("tuned").toString();
        tuned.save(path);
        CrossValidatorModel loaded = CrossValidatorModel.load(path);

        KnnClassificationModel best = (KnnClassificationModel) ((PipelineModel) loaded.bestModel()).stages()[2];
        assertThat(List.of(best.getK(), best.numClasses(), best.numFeatures())).containsExactly(3, 2, 1);
        assertThat(loaded.transform(stripes).where("prediction = label").count())
                .isEqualTo(200);
    }

    @Test
    void badRowsAreRefusedByTheirIds() {
        Dataset<Row> rows = line("(0, 0.0), (1, 1.5)").selectExpr("*", "concat('row ', int(features[0])) as key");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new KnnClassifier().setIdCol("key").fit(rows))
                .withMessage(
                        "the training row with id row 1 has the label 1.5, which is not a whole number from 0 to 999999");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new KnnRegressor().fit(rows.limit(0)))
                .withMessageContaining("no row with a label");
        KnnRegressionModel model = new KnnRegressor().setIdCol("key").fit(rows);
        assertThatThrownBy(() -> model.transform(SPARK.sql("select 'new' as key, array(1d, 2d) as features"))
                        .collectAsList())
                .hasMessageContaining("the row with id new has 2 columns, but the stored rows have 1");
    }
}
