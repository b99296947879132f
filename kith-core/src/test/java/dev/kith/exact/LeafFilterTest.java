package dev.kith.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Precision;
import dev.kith.Query;
import dev.kith.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From six dimensions on, a KD-tree rules leaves out by floats, which must lose no row that doubles tell apart. */
class LeafFilterTest {
    @ParameterizedTest
    @CsvSource({
        "0, 1, FLOAT",
        "0, 1, DOUBLE",
        "1, 1e-7, DOUBLE",
        "1e9, 1, DOUBLE",
        "0, 1e-42, DOUBLE",
        "0, 1e40, DOUBLE"
    })
    void theTreeAnswersAsThePlainScanDoes(double offset, double spread, Precision precision) {
        SplittableRandom random = new SplittableRandom(1);
        Vectors all = Vectors.generate(
                1040, 7, precision, (_, point) -> Arrays.setAll(point, _ -> offset + spread * random.nextGaussian()));
        Index tree = Index.builder().method(Method.kdTree()).build(all.slice(0, 1000));
        Index plain = Index.builder().method(Method.scan()).expectedQueries(1).build(all.slice(0, 1000));

        for (int row = 990; row < all.size(); row++) {
            double[] point = all.row(row);
            Query within = Query.within(plain.search(point, 5).distance(4));

            assertThat(tree.search(point, 5)).isEqualTo(plain.search(point, 5));
            assertThat(tree.search(point, within)).isEqualTo(plain.search(point, within));
        }
    }
}
