package dev.kith.cli.learn;

import static dev.kith.cli.learn.TableFiles.call;
import static dev.kith.cli.learn.TableFiles.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.cli.Run;
import dev.kith.learn.Classifier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ordinary files on which a careless k-NN reports what is not so. */
class HonestDefaultsTest {
    private static final Path FILES = Path.of("src/test/resources/dev/kith/cli/learn");

    @TempDir
    Path folder;

    private static Run evaluate(String name, String options) {
        return Run.kith(call(options + " --table scores", "evaluate", FILES.resolve(name + ".csv")));
    }

    private static Run predict(String name, String options) {
        return Run.kith(call(options, "predict", FILES.resolve(name + ".csv"), FILES.resolve(name + "-new.csv")));
    }

    private static double score(Run run, String measure) {
        return Double.parseDouble(
                column(run.lines(), "score").get(column(run.lines(), "measure").indexOf(measure)));
    }

    @Test
    void aFileSortedByLabelGivesTheSharesOfItsRows() {
        Run run = predict("sorted", "--target bought --probabilities");
        assertThat(column(run.lines(), "prediction")).containsExactly("no", "no", "no", "yes", "yes", "yes");
        assertThat(column(run.lines(), "probability_yes").stream()
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .containsExactly(new double[] {0.10, 0.19, 0.29, 0.69, 0.80, 0.90}, within(0.01));
        assertThat(run.err()).doesNotContain("repeated row");
    }

    @Test
    void aRepeatedKeyKeepsItsRowsInOneFold() {
        Run run = evaluate("visits", "--target ill");
        assertThat(score(run, "accuracy")).isCloseTo(0.5, within(0.15));
        assertThat(run.err()).contains("same patient_id stay in one fold", "--group none", "no better than");
        assertThat(score(evaluate("visits", "--target ill --group none -k 1"), "accuracy"))
                .isGreaterThan(0.95);
    }

    @Test
    void copiesOfARowStayInOneFold() {
        Run run = evaluate("oversampled", "--target churn");
        assertThat(score(run, "accuracy")).isCloseTo(0.5, within(0.12));
        assertThat(run.err())
                .contains(
                        "repeated rows in the same fold", "On 180 new rows like these, the accuracy will be from 0.3");
    }

    @Test
    void aCopyOfTheTargetNeverPassesSilently() throws IOException {
        Path leak = FILES.resolve("leak.csv");
        assertThat(evaluate("leak", "--target survived").error(1))
                .contains("alive is a copy of the target", "--ignore alive", "--keep alive");
        assertThat(score(evaluate("leak", "--target survived --keep alive -k 1"), "accuracy"))
                .isOne();
        Run filled = Run.kith(call("--target survived -k 1", "predict", leak, leak));
        assertThat(filled.lines()).hasSize(61);
        assertThat(filled.err()).contains("alive is a copy of the target");
        Path lacking = TableFiles.write(folder, "new.csv", "x", "0.5");
        assertThat(Run.kith(call("--target survived", "predict", leak, lacking)).error(1))
                .contains("--ignore alive");
        assertThat(Run.kith(call("--target survived", "diagnose", leak)).out())
                .contains("'alive' is a copy of the target", "--ignore alive");
    }

    @Test
    void onlyAccidentalSpellingsAreMergedAndEachIsNamed() throws IOException {
        Path vowels = FILES.resolve("vowels.csv");
        assertThat(Run.kith(call("--target vowel -k 1", "predict", vowels, vowels))
                        .err())
                .contains("3 classes");
        Path data = TableFiles.write(folder, "data.csv", "member,y", "Yes,a", "Yes,a", "yes,a", "YES,a", "No,b");
        Path model = folder.resolve("m.kith");
        assertThat(Run.kith(call("--target y -k 1", "train", data, "-o", model)).err())
                .contains("read 'YES' and 'yes' as 'Yes'");
        try (Classifier<String> saved = Classifier.open(model)) {
            assertThat(saved.explain(new double[0], "yes")
                            .neighbors()
                            .getFirst()
                            .distance())
                    .isZero();
        }
    }

    @Test
    void quotedCellsAreValues() {
        assertThat(column(predict("continents", "--target continent").lines(), "prediction"))
                .containsExactly("NA", "EU");
        assertThat(column(predict("doors", "--target grade").lines(), "prediction"))
                .containsExactly("lo", "hi");
    }

    @Test
    void theFeaturesTellCodesFromCounts() throws IOException {
        assertThat(evaluate("class-codes", "--target product_class -k 1").err()).contains("into 30 classes");
        assertThat(evaluate("rooms", "--target rooms -k 1").err()).contains("Regression of rooms", "--task classify");
        Path zips = TableFiles.write(folder, "zips.csv", "x,zip", "1,01075", "2,02134", "4,90210");
        assertThat(Run.kith(call("--target zip -k 1", "predict", zips, zips)).out())
                .contains("0,01075,");
    }

    @Test
    void aLineOfSeparatorsIsARow() {
        Run run = predict("gaps", "--target y");
        assertThat(column(run.lines(), "row")).containsExactly("0", "1", "2", "3");
        assertThat(run.err()).contains("line 3: every feature is missing");
    }

    @Test
    void aModelThatKnowsNothingGuessesAndSaysSo() {
        Run run = evaluate("rare", "--target y");
        assertThat(score(run, "log-loss")).isCloseTo(0.2, within(0.03));
        assertThat(run.err()).contains("The model is no better than always guessing the commonest class.");
        assertThat(Run.kith(call("--target y", "predict", FILES.resolve("rare.csv"), FILES.resolve("rare.csv")))
                        .err())
                .contains("no better than");
        assertThat(predict("doors", "--target grade").err()).doesNotContain("no better than");
    }

    @Test
    void strangeLabelsAreRefusedAndStrangeCategoriesCounted() throws IOException {
        Path data = TableFiles.write(folder, "data.csv", "colour,y", "red,yes", "red,yes", "blue,no");
        Path test = TableFiles.write(folder, "test.csv", "colour,y", "mauve,1", "RED,0", "teal,1");
        assertThat(Run.kith(call("--target y -k 1", "evaluate", data, "--test", test))
                        .error(1))
                .contains("has '1'", "data 'no'");
        assertThat(Run.kith(call("--target y -k 1", "predict", data, test)).err())
                .contains("never saw", "2 rows in colour");
    }

    @Test
    void timeThresholdAndOutOfFoldPredictions() throws IOException {
        Path data = TableFiles.write(
                folder,
                "days.csv",
                "id,day,x,y",
                28,
                row -> "r%d,2024-02-%02d,%d,%s".formatted(row, row + 1, row % 7, row % 4 == 0 ? "yes" : "no"));
        List<String> lines = Run.kith(call(
                        "--target y --time day --folds 3 -k 7 --scale none --weights uniform --threshold 0.2 --table predictions",
                        "evaluate",
                        data))
                .lines();
        assertThat(lines)
                .hasSize(1 + 21)
                .startsWith("row,actual,prediction,probability,probability_no,probability_yes");
        assertThat(lines.get(1)).startsWith("r7,no,yes," + 2 / 7.0);
    }
}
