package dev.kith.learn.impute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.learn.Choice;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Knn;
import dev.kith.learn.Labels;
import dev.kith.learn.Measure;
import dev.kith.learn.Regressor;
import dev.kith.learn.Scaling;
import dev.kith.learn.Values;
import dev.kith.learn.Weighting;
import dev.kith.learn.diagnose.GeneratedTables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImputerTest {
    private static final Imputer UNSCALED = Imputer.DEFAULT.scale(Scaling.NONE);

    /** The mean of the k nearest rows that have a column, with ties shared, or the column's mean if none is comparable. */
    private static double textbook(double[][] rows, int row, int column, int k) {
        double[] distances = Stream.of(rows)
                .mapToDouble(other -> Double.isNaN(other[column])
                        ? Double.NaN
                        : IntStream.range(0, other.length)
                                .mapToDouble(c -> Math.pow(other[c] - rows[row][c], 2))
                                .filter(Double::isFinite)
                                .average()
                                .orElse(Double.NaN))
                .toArray();
        double[] sorted = DoubleStream.of(distances)
                .filter(Double::isFinite)
                .sorted()
                .limit(k)
                .toArray();
        if (sorted.length == 0) {
            return Stream.of(rows)
                    .mapToDouble(other -> other[column])
                    .filter(Double::isFinite)
                    .average()
                    .orElse(Double.NaN);
        }
        double last = sorted[sorted.length - 1];
        double[] nearer = IntStream.range(0, rows.length)
                .filter(i -> distances[i] < last)
                .mapToDouble(i -> rows[i][column])
                .toArray();
        double tied = IntStream.range(0, rows.length)
                .filter(i -> distances[i] == last)
                .mapToDouble(i -> rows[i][column])
                .average()
                .orElseThrow();
        return (DoubleStream.of(nearer).sum() + (sorted.length - nearer.length) * tied) / sorted.length;
    }

    @Property(tries = 12, seed = "1")
    void fillsEqualTheDefinition(@ForAll long seed, @ForAll boolean discrete) {
        int k = 1 + new Random(seed).nextInt(7);
        double[] missingShares = {0.1, 0.2, 0.4, 0.97};
        double[][] rows = GeneratedTables.of(
                330,
                seed,
                random -> IntStream.range(0, missingShares.length)
                        .mapToDouble(c -> random.nextDouble() < missingShares[c]
                                ? Double.NaN
                                : discrete ? random.nextInt(4) : 1e4 * c + random.nextGaussian() * Math.pow(30, c))
                        .toArray());
        Vectors filled = UNSCALED.k(k)
                .impute(Inputs.of(Vectors.of(rows)))
                .filled()
                .numbers()
                .orElseThrow();
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < missingShares.length; column++) {
                double expected = Double.isNaN(rows[row][column]) ? textbook(rows, row, column, k) : rows[row][column];
                assertThat(filled.get(row, column)).isCloseTo(expected, within(1e-8));
            }
        }
    }

    /** The second column and the category follow the first, and every tenth row lacks each. */
    private static Inputs related(int size) {
        double[] xs = new Random(2).doubles(size).toArray();
        Vectors numbers = Vectors.generate(size, 2, Precision.DOUBLE, (row, point) -> {
            point[0] = xs[row];
            point[1] = row % 10 == 0 ? Double.NaN : 1000 * xs[row];
        });
        List<String> halves = IntStream.range(0, size)
                .mapToObj(row -> row % 10 == 5 ? null : xs[row] < 0.5 ? "low" : "high")
                .toList();
        return Inputs.of(numbers, List.of("x", "y")).withText("half", halves);
    }

    @Test
    void choosesByHidingCellsAndBeatsThePlainMean() {
        Imputation result = Imputer.DEFAULT.impute(related(300));
        assertThat(result.columns()).extracting(Imputation.FilledColumn::name).containsExactly("y", "half");
        assertThat(result.columns())
                .allMatch(column -> column.missing() == 30 && column.error() < column.baseline() / 10);
        Labels<String> halves = result.filled().text(0);
        Vectors numbers = result.filled().numbers().orElseThrow();
        assertThat(IntStream.range(0, 300).filter(row -> Math.abs(numbers.get(row, 0) - 0.5) > 0.05))
                .allMatch(row ->
                        halves.classes().get(halves.code(row)).equals(numbers.get(row, 0) < 0.5 ? "low" : "high"));
    }

    @Test
    void isAStepOfAModelThatIsSavedWithIt(@TempDir Path folder) throws IOException {
        Inputs inputs = related(300);
        Dataset data = Dataset.of(
                inputs,
                Values.of(IntStream.range(0, 300)
                        .mapToDouble(row -> inputs.numbers().orElseThrow().get(row, 0))
                        .toArray()));
        Knn.ForValues learner = Knn.regressor()
                .use(new Choice(3, Scaling.STANDARD, Weighting.UNIFORM))
                .keep("x", "y");
        assertThat(learner.impute(3).assess(data).score(Measure.MAE).mean())
                .isLessThan(learner.assess(data).score(Measure.MAE).mean() / 2);
        Regressor model = learner.impute(3).fit(data);
        model.save(folder.resolve("m.kith"));
        try (Regressor saved = Regressor.open(folder.resolve("m.kith"))) {
            double[] row = {0.9, Double.NaN};
            assertThat(saved.predict(row, (String) null))
                    .isEqualTo(model.predict(row, (String) null))
                    .isCloseTo(0.9, within(0.02));
        }
    }
}
