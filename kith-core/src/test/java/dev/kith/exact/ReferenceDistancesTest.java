package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Neighbor;
import dev.kith.Query;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What SciPy gives for the distances from the first wine to the next five. */
@Tag("kernels")
class ReferenceDistancesTest {
    private static final int FEATURES = 13;

    @ParameterizedTest
    @CsvSource({
        "euclidean, 31.265012394048398 122.83115402860953 415.24539985411036 330.174500075339 385.2959598801939",
        "manhattan, 51.059999999999995 152.48000000000002 435.09 349.97 403.87",
        "chebyshev, 27.0 120.0 415.0 330.0 385.0",
        "minkowski:3, 28.499334396274282 120.40614885191157 415.00533630490344 330.002729169437 385.0075960261662",
        "cosine, 2.907712275264096e-4 5.700310653039553e-4 9.151647812173369e-4 9.269913280406383e-4 8.817625811190499e-4"
    })
    void everyMethodGivesThem(String metric, String expected) throws IOException {
        Vectors wines = Vectors.of(Files.readAllLines(Path.of("../examples/wine.csv")).stream()
                .skip(1)
                .map(line -> numbers(line, ","))
                .toArray(double[][]::new));
        for (Method method : ContractTest.METHODS) {
            Index index =
                    Index.builder().metric(Metric.parse(metric)).method(method).build(wines);
            double[] distances = index.search(wines.row(0), Query.nearest(5).where(id -> id >= 1 && id <= 5)).stream()
                    .sorted(Comparator.comparingLong(Neighbor::id))
                    .mapToDouble(Neighbor::distance)
                    .toArray();
            assertThat(distances).containsExactly(numbers(expected, " "), within(1e-12));
        }
    }

    private static double[] numbers(String text, String separator) {
        return Stream.of(text.split(separator, -1))
                .limit(FEATURES)
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
