package dev.kith.spark;

import static dev.kith.spark.LocalSpark.SPARK;
import static dev.kith.spark.Points.pairs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kith.Metric;
import dev.kith.spark.Points.Pair;
import java.util.List;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputsTest {
    private static final String GOOD = "(1L, array(0d, 0d)), (2L, array(3d, 4d))";

    private static Dataset<Row> rows(String values) {
        return SPARK.sql("select * from values " + values + " as rows(id, features)");
    }

    @Test
    void featuresMayBeFloatsWholeNumbersOrVectors() {
        StructType schema = new StructType().add("key", "int").add("point", SQLDataTypes.VectorType());
        Dataset<Row> vectors = SPARK.createDataFrame(
                List.of(
                        RowFactory.create(7, Vectors.dense(3, 0)),
                        RowFactory.create(8, Vectors.sparse(2, new int[] {1}, new double[] {4}))),
                schema);
        NeighborJoin join = NeighborJoin.nearest(1).queryId("key").queryFeatures("point");
        for (String type : List.of("float", "int")) {
            Dataset<Row> stored = rows(GOOD).selectExpr("id", "cast(features as array<" + type + ">)");
            assertThat(join.join(vectors, stored).collectAsList())
                    .containsExactlyInAnyOrder(RowFactory.create(7, 1, 1L, 3.0), RowFactory.create(8, 1, 2L, 3.0));
        }
    }

    @Test
    void doubleQueriesAreNotNarrowedToFloatRows() {
        assertThat(pairs(NeighborJoin.nearest(1).join(rows("(5L, array(0.1d))"), rows("(6L, array(0.1f))"))))
                .containsExactly(new Pair(5, 6, (double) 0.1f - 0.1));
    }

    @Test
    void textIdsComeBackAsTypedAndBreakTiesInTheirOrder() {
        Dataset<Row> result =
                NeighborJoin.nearest(1).selfJoin(rows("('7', array(0d)), ('b', array(1d)), ('007', array(2d))"));
        assertThat(result.columns()).containsExactly("query", "rank", "id", "distance");
        assertThat(result.collectAsList())
                .containsExactlyInAnyOrder(
                        RowFactory.create("7", 1, "b", 1.0),
                        RowFactory.create("b", 1, "007", 1.0),
                        RowFactory.create("007", 1, "b", 1.0));
    }

    @Test
    void emptySidesGiveAnEmptyResult() {
        Dataset<Row> none = rows(GOOD).where("id < 0");
        Dataset<Row> emptyPartitions = Points.uniform(0, 2, 0).frame(3);
        NeighborJoin join = NeighborJoin.nearest(2).plan(Plan.SPACE);
        assertThat(join.join(none, rows(GOOD)).collectAsList()).isEmpty();
        assertThat(join.join(rows(GOOD), emptyPartitions).collectAsList()).isEmpty();
        assertThat(join.selfJoin(none).columns()).containsExactly("query", "rank", "id", "distance");
        assertThat(join.selfJoin(rows("(1L, array(0d))")).collectAsList()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (17L, null)                       | the stored row with id 17 has null features
            (17L, array(0d, double('NaN')))   | the stored row with id 17, column 1: NaN is not a finite number
            (17L, array(double('-inf'), 0d))  | the stored row with id 17, column 0: -Infinity is not a finite number
            (17L, array(0d, null))            | the stored row with id 17, column 1: the value is null
            (17L, array(0d))                  | the stored row with id 17 has 1 columns, but the stored row with id 1 has 2
            (17L, array(91d, 0d))             | the stored row with id 17, column 0: the latitude 91.0 is beyond 90 degrees
            (null, array(0d, 0d))             | there is a stored row with id null
            (1L, array(0d, 0d))               | there is more than one stored row with id 1
            """)
    void aBadRowIsRefusedByItsId(String row, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        NeighborJoin.nearest(1).metric(Metric.HAVERSINE).join(rows(GOOD), rows(GOOD + ", " + row)))
                .withMessage(message);
    }

    @Test
    void badQueriesAreRefusedByTheirTextIds() {
        NeighborJoin join = NeighborJoin.nearest(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> join.join(rows("('a', array(0d, 0d, 0d))"), rows(GOOD)))
                .withMessage("the query with id a has 3 columns, but the stored rows have 2");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> join.join(rows("('a', array(0d, 0d)), ('a', array(1d, 0d))"), rows(GOOD)))
                .withMessage("there is more than one query with id a");
    }

    @Test
    void wrongSettingsAreRefusedAtOnce() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NeighborJoin.nearest(0))
                .withMessageContaining("k must");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NeighborJoin.within(Double.NaN))
                .withMessageContaining("radius");
        NeighborJoin join = NeighborJoin.nearest(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> join.targetRecall(95))
                .withMessageContaining("recall");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> join.metric(Metric.custom("mine", (_, _) -> 0)))
                .withMessageContaining("mine");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> join.selfJoin(rows("(1L, 'text')")))
                .withMessage("features must be arrays of numbers or ML vectors, not string");
    }
}
