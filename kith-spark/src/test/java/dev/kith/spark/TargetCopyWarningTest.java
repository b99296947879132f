package dev.kith.spark;

import static dev.kith.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class TargetCopyWarningTest {
    private static Optional<String> warning(KnnParams<?> stage, String features, String label) {
        TrainingSet set =
                TrainingSet.of(stage, SPARK.range(1, 300).selectExpr(features + " as features", label + " as label"));
        return TargetCopyWarning.of(set.training().side(), stage instanceof KnnClassifier);
    }

    @Test
    void namesARenamedClassAndALogarithm() {
        assertThat(warning(new KnnClassifier(), "array(sin(id), 5d - id % 3)", "id % 3")
                        .orElseThrow())
                .contains("position 1 ");
        assertThat(warning(new KnnRegressor(), "array(log(id), sin(id))", "id").orElseThrow())
                .contains("position 0 ");
        assertThat(warning(new KnnRegressor(), "array(id + 40 * cos(id), sin(id))", "id"))
                .isEmpty();
    }
}
