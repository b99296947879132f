package dev.kith.learn;

import static dev.kith.learn.SampleData.at;
import static dev.kith.learn.SampleData.line;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Metric;
import dev.kith.Precision;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ModelFileTest {
    @TempDir
    Path folder;

    private static Inputs inputs(long seed, int size, Precision precision) {
        Random random = new Random(seed);
        Vectors numbers = Vectors.generate(size, 2, precision, (row, point) -> {
            point[0] = row % 9 == 0 ? Double.NaN : random.nextGaussian();
            point[1] = 100 * random.nextGaussian();
        });
        return Inputs.of(numbers, List.of("größe", "a,b"))
                .withText(
                        "t",
                        random.ints(size, 0, 3)
                                .mapToObj(List.of("", "😀", "x\ny")::get)
                                .toList());
    }

    @ParameterizedTest
    @EnumSource(names = {"FLOAT", "DOUBLE"})
    void aSavedModelPredictsTheSame(Precision precision) throws IOException {
        Inputs inputs = inputs(1, 80, precision);
        Inputs fresh = inputs(2, 30, Precision.DOUBLE);
        Random random = new Random(3);
        double[] weights = random.ints(80, 0, 4).asDoubleStream().toArray();
        Targets labels =
                Labels.of(random.ints(80, 0, 3).mapToObj(code -> "c" + code).toList());
        Targets values = Values.of(
                List.of("y", "z"),
                List.of(random.doubles(80).toArray(), random.doubles(80).toArray()));
        List<Learner<?>> learners = List.of(
                Knn.learner(),
                Knn.learner().radius(0.3).scale(Scaling.ROBUST).weights(Weighting.DISTANCE),
                Knn.learner().metric(Metric.HAMMING),
                Knn.learner().method(Method.lsh()).targetRecall(0.9).k(3),
                Knn.learner()
                        .steps(
                                _ -> Transform.selection(3, 0, 1),
                                _ -> Transform.projection(at(1, 2, 3), new double[][] {{1, 0.5, 0}, {0, 2, 0.1}})));
        for (Learner<?> learner : learners) {
            for (Targets targets : List.of(labels, values)) {
                Model<?> model = learner.fit(Dataset.of(inputs, targets).weights(weights));
                model.save(folder.resolve("m.kith"));
                try (Model<?> saved = Model.open(folder.resolve("m.kith"))) {
                    assertThat(saved.predictAll(fresh))
                            .hasSize(30)
                            .hasToString(model.predictAll(fresh).toString());
                    assertThat(saved.choice()).isEqualTo(model.choice());
                    assertThat(saved.preprocessing().names())
                            .isEqualTo(model.preprocessing().names());
                }
                assertThat(Files.readString(folder.resolve("m.kith"), ISO_8859_1))
                        .doesNotContain("dev.kith");
            }
        }
    }

    @Test
    void labelsComeBackAsTextOrParsed() throws IOException {
        Path path = folder.resolve("m.kith");
        Knn.classifier().k(1).fit(line(0, 5), IntStream.of(7, 10).toArray()).save(path);
        try (Classifier<String> text = Classifier.open(path);
                Classifier<Integer> parsed = Classifier.open(path, Integer::valueOf)) {
            assertThat(text.predict(at(4))).isEqualTo("10");
            assertThat(parsed.predict(at(4))).isEqualTo(10);
        }
        assertThatThrownBy(() -> Regressor.open(path)).hasMessageEndingWith("another kind of model than a regressor");
    }

    @Test
    void otherFilesAreRefused() throws IOException {
        Path path = folder.resolve("m.kith");
        Index.of(line(1, 2)).save(path);
        assertThatThrownBy(() -> Model.open(path))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("not a model");

        Model<?> model = Knn.regressor().fit(line(0, 5), at(1, 2));
        model.toFile().put("model/preprocessing/step/0/kind", "warp").save(path);
        assertThatThrownBy(() -> Model.open(path))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("no step 'warp'");
    }

    @Test
    void codeIsNeverSaved() {
        Model<?> model =
                Knn.regressor().weights(Weighting.custom("uniform", d -> d)).fit(line(0, 5), at(1, 2));
        assertThatThrownBy(() -> model.save(folder.resolve("m.kith"))).hasMessageContaining("cannot be saved");
        assertThat(folder).isEmptyDirectory();
    }
}
