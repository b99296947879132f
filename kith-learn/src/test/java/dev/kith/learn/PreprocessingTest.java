package dev.kith.learn;

import static dev.kith.learn.SampleData.at;
import static dev.kith.learn.SampleData.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PreprocessingTest {
    private static Preprocessing fit(Inputs inputs, Scaling scaling, Step... steps) {
        return Preprocessing.fit(Dataset.of(inputs, Values.of(new double[inputs.size()])), scaling, steps);
    }

    /** The values have mean 4, variance 10, and quartiles 2, 3 and 4. */
    @ParameterizedTest
    @CsvSource({
        "NONE, 7, 4",
        "STANDARD, 0.9486832980505138, 0",
        "MINMAX, 0.6666666666666666, 0.3333333333333333",
        "ROBUST, 2, 0.5"
    })
    void scalesAndImputesTheMean(Scaling scaling, double seven, double missing) {
        Preprocessing fitted = fit(Inputs.of(line(1, 2, Double.NaN, 3, 4, 10)), scaling);
        assertThat(fitted.apply(at(7))).containsExactly(at(seven), within(1e-12));
        assertThat(fitted.apply(at(Double.NaN))).containsExactly(at(missing), within(1e-12));
        assertThat(fitted.apply(Inputs.of(line(7, Double.NaN))).get(1, 0)).isCloseTo(missing, within(1e-12));
    }

    @ParameterizedTest
    @EnumSource(
            names = {"NONE", "LEARNED"},
            mode = EnumSource.Mode.EXCLUDE)
    void theUnitAndTheOffsetOfAColumnDoNotMatter(Scaling scaling) {
        for (double[] values : List.of(at(1, 2, 3, 4, 10), at(0, 0, 0, 0, 0, 0, 3))) {
            double expected = fit(Inputs.of(line(values)), scaling).apply(at(7))[0];
            for (double[] change : List.of(at(1e-200, 0), at(1e200, 0), at(1, 1.7e9))) {
                double[] changed = DoubleStream.of(values)
                        .map(x -> x * change[0] + change[1])
                        .toArray();
                assertThat(fit(Inputs.of(line(changed)), scaling).apply(at(7 * change[0] + change[1]))[0])
                        .isCloseTo(expected, within(1e-6));
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
    void constantAndEmptyColumnsCountForNothing(Scaling scaling) {
        double[][] rows = {{5, 0.3, Double.NaN}, {5, 0.1 + 0.2, Double.NaN}, {5, 0.3, Double.NaN}};
        assertThat(fit(Inputs.of(Vectors.of(rows)), scaling).apply(at(1e9, 4, 8)))
                .containsExactly(0, 0, 0);
    }

    @Test
    void categoriesBecomeColumnsAndNewOnesNone() {
        Inputs inputs = Inputs.of(line(1, 2, 3, 4), List.of("x"))
                .withText("colour", Arrays.asList("red", "blue", null, "blue"));
        Preprocessing fitted = fit(inputs, Scaling.NONE);
        assertThat(fitted.names()).containsExactly("x", "colour=blue", "colour=red");
        assertThat(fitted.apply(at(1), "red")).containsExactly(1, 0, 1);
        Vectors points = fitted.apply(Inputs.of(line(1, 2, 3)).withText("colour", Arrays.asList("red", "azure", null)));
        assertThat(IntStream.range(0, 3).mapToObj(points::row)).containsExactly(at(1, 0, 1), at(2, 0, 0), at(3, 0, 0));
    }

    @Test
    void manyCategoriesMakeABoundedNumberOfColumns() {
        List<String> values = IntStream.range(0, 1000)
                .mapToObj(row -> "v" + Math.min(row, 900))
                .toList();
        assertThat(fit(Inputs.ofSize(1000).withText("t", values), Scaling.STANDARD)
                        .names())
                .hasSize(64)
                .startsWith("t=v900", "t=v0");
    }

    @Test
    void hammingCountsACategoryOnce() {
        Inputs inputs = Inputs.ofSize(2).withText("a", List.of("x", "y")).withText("b", List.of("p", "q"));
        Classifier<Integer> model = Knn.classifier().k(2).metric(Metric.HAMMING).fit(inputs, Labels.of(List.of(0, 1)));
        assertThat(model.explain(at(), "y", "new").neighbors())
                .extracting(Evidence::distance)
                .containsExactly(1.0, 2.0);
    }

    @Test
    void floatsStayFloatsAndUnchangedRowsAreNotCopied() {
        Vectors rows = Vectors.of(new float[] {1, 2, 4}, 1);
        Inputs inputs = Inputs.of(rows);
        assertThat(fit(inputs, Scaling.ROBUST).apply(inputs).precision()).isEqualTo(Precision.FLOAT);
        assertThat(fit(inputs, Scaling.NONE).apply(inputs).segment().address())
                .isEqualTo(rows.segment().address());
    }

    @Test
    void stepsRunInOrderAfterTheScaling() {
        Inputs inputs = Inputs.of(Vectors.of(at(0, 0, 0, 2, 4, 8), 3));
        Preprocessing fitted = fit(
                inputs,
                Scaling.MINMAX,
                _ -> Transform.selection(2, 0),
                training -> Transform.projection(training.rows().row(1), new double[][] {{1, 10}}));
        assertThat(fitted.apply(at(4, 99, 4))).containsExactly((0.5 - 1) + 10 * (2 - 1));
        assertThat(fitted.apply(inputs).row(0)).containsExactly(-11);
    }
}
