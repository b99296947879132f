package dev.kith.cli.learn;

import static dev.kith.cli.learn.TableFiles.WINE;
import static dev.kith.cli.learn.TableFiles.call;
import static dev.kith.cli.learn.TableFiles.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.Vectors;
import dev.kith.cli.Run;
import dev.kith.io.Npy;
import dev.kith.learn.Inputs;
import dev.kith.learn.Knn;
import dev.kith.learn.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PredictCommandTest {
    private static final String PLAIN = "--target y --scale none --weights uniform ";

    @TempDir
    Path folder;

    /** Predicts from files whose lines are parted by spaces. */
    private Run predict(String data, String fresh, String options) throws IOException {
        return Run.kith(call(options, "predict", file("data.csv", data), file("new.csv", fresh)));
    }

    private Path file(String name, String lines) throws IOException {
        return TableFiles.write(folder, name, lines.split(" ", -1));
    }

    @Test
    void votesAndMeans() throws IOException {
        assertThat(predict("x,y 1,1 2,0 3,1", "x 0", PLAIN + "-k 3").lines())
                .containsExactly("row,prediction,probability", "0,1," + 2 / 3.0);
        assertThat(column(predict("x,y 1,8 2,10 3,15", "x 0", PLAIN + "-k 3").lines(), "prediction"))
                .map(Double::valueOf)
                .containsExactly(11.0);
        assertThat(predict("x,y 1,zebra 3,ant", "x 0", PLAIN + "-k 2 --probabilities")
                        .lines())
                .containsExactly("row,prediction,probability,probability_ant,probability_zebra", "0,zebra,0.5,0.5,0.5");
    }

    @Test
    void anEmptyRadiusLeavesItsCellsEmptyAndTheBatchFinishes() throws IOException {
        Run run = predict("x,y 0,7 1,8", "x 0.5 50 0.5", "--target y --radius 0.6");
        assertThat(run.lines()).containsExactly("row,prediction,spread", "0,7.5,0.5", "1,,", "2,7.5,0.5");
        assertThat(run.err()).contains("No prediction for 1 row");
        assertThat(predict("x,y 0,a 1,b", "x 50", "--target y --radius 1 --explain --probabilities")
                        .lines())
                .endsWith("0,,,,,,,,,");
    }

    @Test
    void explainsWithTheIdsAsTypedFromATableAndFromItsModel() throws IOException {
        String options = "--target y -k 2 --scale none --weights distance";
        List<String> direct = predict(
                        "id,x,y 007,1,a 7,3,b z,0,", "note,X,id hi,0,q1", options + " --explain --show note")
                .lines();
        assertThat(direct)
                .containsExactly(
                        "row,prediction,probability,rank,id,distance,weight,target,note",
                        "q1,a,0.75,1,007,1.0,0.75,a,hi",
                        "q1,a,0.75,2,7,3.0,0.25,b,hi");
        Path model = folder.resolve("m.kith");
        assertThat(Run.kith(call(options, "train", folder.resolve("data.csv"), "-o", model))
                        .err())
                .contains("left out 1 row without a target");
        Files.delete(folder.resolve("data.csv"));
        assertThat(Run.kith("predict", model, folder.resolve("new.csv"), "--explain", "--show", "note")
                        .lines())
                .isEqualTo(direct);
    }

    @Test
    void aTunedModelSaysWhatItChoseAndPredictsTheSameFromItsFile() {
        Path model = folder.resolve("wine.kith");
        Run trained = Run.kith("train", WINE, "--target", "cultivar", "-o", model);
        assertThat(trained.err()).contains("Classification of cultivar into 3 classes.");
        assertThat(trained.out()).contains("Chose k = ", "nested cross-validation on 178 rows", "baseline");
        Run direct = Run.kith("predict", WINE, WINE, "--target", "cultivar");
        assertThat(direct.err()).contains(trained.lines().getFirst());
        assertThat(Run.kith("predict", model, WINE, "--threads", 1).lines())
                .hasSize(179)
                .isEqualTo(direct.lines());
        assertThat(Run.kith("predict", model, WINE, "-k", 3).error(2)).contains("-k no longer applies");
    }

    @Test
    void categoriesMissingValuesAndSpellings() throws IOException {
        String data = "x,colour,y 0,Red,Yes 0,blue,no ,red,YES 0,BLUE,No";
        assertThat(column(
                        predict(data, "colour,x RED, blue,0 mauve,0", PLAIN + "-k 2")
                                .lines(),
                        "probability"))
                .containsExactly("1.0", "1.0", "0.5");
        assertThat(predict("c,y u,1 u,1.0 v,0 v,0", "c u", PLAIN + "-k 2 --format json")
                        .out())
                .containsPattern("\"prediction\": ?1,");
        assertThat(predict("x,y 0,A 1,a 5,AA 7,Aa", "x 1", PLAIN + "-k 1").err())
                .contains("4 classes");
    }

    @Test
    void aModelFromTheLibraryWorksToo() throws IOException {
        Path model = folder.resolve("m.kith");
        Inputs inputs =
                Inputs.of(Vectors.of(new double[] {0, 0}, 1), List.of("x")).withText("c", List.of("Red", "Blue"));
        Knn.classifier().k(1).fit(inputs, Labels.of(List.of("r", "b"))).save(model);
        assertThat(column(
                        Run.kith("predict", model, file("new.csv", "c,x blue,0 Red,0"))
                                .lines(),
                        "prediction"))
                .containsExactly("b", "r");
    }

    @Test
    void severalTargetsAndRowWeights() throws IOException {
        assertThat(predict(
                                "x,w,a,b 0,3,0,8 2,1,4,8",
                                "x 1",
                                "--target a,b --row-weights w -k 2 --scale none --weights uniform")
                        .lines())
                .containsExactly(
                        "row,prediction_a,spread_a,prediction_b,spread_b", "0,1.0," + Math.sqrt(3) + ",8.0,0.0");
    }

    @Test
    void arraysWithAFileOfLabels() throws IOException {
        Path rows = folder.resolve("rows.npy");
        try (OutputStream out = Files.newOutputStream(rows)) {
            Npy.write(out, Vectors.of(new float[] {0, 0, 5, 5, 9, 0}, 2));
        }
        Path labels = file("labels.txt", "cat dog cat");
        assertThat(column(
                        Run.kith("predict", rows, rows, "--target", labels, "-k", 1)
                                .lines(),
                        "prediction"))
                .containsExactly("cat", "dog", "cat");
        assertThat(Run.kith("predict", rows, rows, "--target", labels, "-o", labels)
                        .error(2))
                .contains("also an input");
    }

    @ParameterizedTest
    @CsvSource({
        "0 1 2 1, Classification",
        "-1 1, Classification",
        "3 5 3 5, Classification",
        "8 10 15, Regression",
        "0.5 0.5 1.5 1.5, Regression"
    })
    void theTaskFollowsTheTarget(String targets, String task) throws IOException {
        assertThat(predict("x,y 0.5," + targets.replace(" ", " 0.5,"), "x 0", "--target y")
                        .err())
                .contains(task + " of y");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "x,y 1,a 2,b | x 0 | -k 1 | 2 | name the column to predict with --target",
                "x,y 1,a 2,b | x 0 | --target y -k 0 | 2 | -k: it must be at least 1",
                "x,y 1,a 2,b | x 0 | --target y -k 9-3 | 2 | a range goes up",
                "x,y 1,a 2,b | x 0 | --target y --scale big | 2 | there is no scaling 'big'",
                "x,y 1,a 2,b | x 0 | --target y --folds 1 | 2 | at least 2 folds",
                "x,y 1,a 2,b | x 0 | --target y --score r2 | 2 | does not suit classification",
                "x,y 1,a 2,b | x 0 | --target y --metric dot --weights distance | 2 | can be negative",
                "x,y 1,a 2,b | x 0 | --target y --folds 3 | 1 | too few rows for 3 folds",
                "x,y 1,a 2,b | x 0 | --target z | 1 | z",
                "x,y 1,a 2,b | q 0 | --target y | 1 | new.csv",
                "x,y 1,a 2,b | x 0 | --target y --task regress | 1 | data.csv, line 2, column y",
                "x,y 1,a inf,b 3,a | x 0 | --target y | 1 | data.csv, line 3, column x",
                "x,y 1,a 2,b | x 0 1 -inf | --target y | 1 | new.csv, line 4, column x",
                "x,y 1,1.5 2,inf | x 0 | --target y | 1 | data.csv, line 3, column y",
                "x,w,y 1,1,a 2,-1,b | x 0 | --target y --row-weights w | 1 | data.csv, line 3, column w",
                "x,y 1, 2, | x 0 | --target y | 1 | no row with a target",
                "lon,lat,y 0,0,a 1,1,b | lat,lon 0,0 91,0 | --target y --metric haversine | 1 | new.csv, line 3, column lat"
            })
    void refusals(String data, String fresh, String options, int status, String message) throws IOException {
        assertThat(predict(data, fresh, options).error(status)).contains(message);
    }
}
