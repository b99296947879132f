package dev.kith.exact;

import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A far query is moved toward the rows by a bound on their lengths, which must hold however long a few of them are. */
class FarQueryTest {
    @ParameterizedTest
    @ValueSource(doubles = {1, 1e6, 1e13, 1e15, 1e40})
    void longRowsAreFoundFromEveryDistance(double length) {
        SplittableRandom random = new SplittableRandom(1);
        Vectors rows = Vectors.generate(
                300,
                4,
                Precision.DOUBLE,
                (row, point) -> Arrays.setAll(point, _ -> random.nextGaussian() * (row % 50 == 0 ? length : 1)));
        Vectors queries = Vectors.generate(
                12,
                4,
                Precision.DOUBLE,
                (query, point) -> Arrays.setAll(point, _ -> random.nextGaussian() * Math.pow(10, 2 + 4 * query)));
        ContractTest.check(Metric.EUCLIDEAN, rows, queries, List.of(Method.scan(), Method.kdTree(), Method.ballTree()));
    }
}
