package dev.kith.cli.learn;

import static dev.kith.cli.learn.TableFiles.DIABETES;
import static dev.kith.cli.learn.TableFiles.QUADRANTS;
import static dev.kith.cli.learn.TableFiles.WINE;
import static dev.kith.cli.learn.TableFiles.call;
import static dev.kith.cli.learn.TableFiles.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.cli.Browser;
import dev.kith.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluateCommandTest {
    @TempDir
    Path folder;

    private static double score(Path data, String options) {
        return Double.parseDouble(column(
                        Run.kith(call(options + " --table scores", "evaluate", data))
                                .lines(),
                        "score")
                .getFirst());
    }

    @Test
    void printsTheReferenceTableToFourDecimals() {
        String options = "--target label -k 1,3,9,27,81,243 --scale none --weights uniform --no-shuffle";
        Run run = Run.onTerminal(call(options, "evaluate", QUADRANTS));
        assertThat(run.lines())
                .map(line ->
                        String.join(" ", List.of(line.strip().split(" +", -1)).subList(0, 3)))
                .containsExactly(
                        "k train cv",
                        "1 1.0000 0.7317",
                        "3 0.8700 0.7767",
                        "9 0.8267 0.7950",
                        "27 0.8267 0.7933",
                        "81 0.8050 0.7783",
                        "243 0.7033 0.5317");
        assertThat(run.err()).contains("Chose k = 9", "k = 9 is not clearly ahead of k = ", "nested");
    }

    @Test
    void aPipeGetsFullPrecision() {
        String options = "--target progression -k 8-9 --scale standard --weights uniform --no-shuffle";
        Run run = Run.kith(call(options, "evaluate", DIABETES));
        assertThat(run.lines().getFirst()).isEqualTo("k,train,cv,sd,scale,weights");
        assertThat(Double.parseDouble(column(run.lines(), "cv").getLast()))
                .isCloseTo(0.4213838127090133, within(1e-12));
        assertThat(run.err()).contains("Regression of progression", "rmse", "mae");
    }

    @Test
    void aKeyThatLeaksTheLabelIsNoFeature() throws IOException {
        Random random = new Random(1);
        Path data = TableFiles.write(
                folder,
                "sorted.csv",
                "customer_id,n,name,a,b,y",
                600,
                row -> "%d,%d,person%d,%s,%s,c%d"
                        .formatted(1000 + row, row, row, random.nextGaussian(), random.nextGaussian(), row / 300));
        assertThat(score(data, "--target y")).isCloseTo(0.5, within(0.08));
        assertThat(score(data, "--target y --columns customer_id,a,b")).isGreaterThan(0.95);
    }

    @Test
    void groupsStayInOneFoldAndAreNoFeature() throws IOException {
        double[] places = new Random(2).doubles(100).toArray();
        Path data = TableFiles.write(
                folder,
                "visits.csv",
                "patient,x,y",
                400,
                row -> "p" + row / 4 + "," + places[row / 4] + "," + row / 4 % 2);
        assertThat(score(data, "--target y --ignore patient")).isGreaterThan(0.9);
        assertThat(score(data, "--target y --group patient")).isLessThan(0.65);
    }

    @Test
    void aTestFileInAnotherOrderAndSpelling() throws IOException {
        Path data = TableFiles.write(folder, "data.csv", "x,y", "0,Yes", "1,Yes", "10,No", "11,No");
        Path test = TableFiles.write(folder, "test.csv", "Y;X", "yes;0", "no;2", "no;12", "maybe;13");
        assertThat(Run.kith("evaluate", data, "--target", "y", "-k", 1, "--test", test, "--table", "confusion")
                        .lines())
                .containsExactly("actual,predicted,rows", "No,No,1", "No,Yes,1", "Yes,Yes,1", "maybe,No,1");
    }

    @Test
    void leavesOneOutAndTriesEveryCombination() {
        Run run =
                Run.kith("evaluate", WINE, "--target", "cultivar", "-k", "1,5", "--folds", "loo", "--table", "trials");
        assertThat(run.lines()).hasSize(1 + 2 * 4 * 2).anyMatch(line -> line.startsWith("1," + 137 / 178.0 + ","));
        assertThat(run.err()).contains("leave-one-out");
    }

    @Test
    void theReportShowsRegionsAndKeepsUsersTextAsText() throws Exception {
        String hostile = "<script>alert(1)</script>";
        Path data = Files.writeString(
                folder.resolve("quadrants.csv"),
                Files.readString(QUADRANTS)
                        .replace("x1", "<img src=x onerror=y>")
                        .replaceAll("(?m),1$", "," + hostile)
                        .replaceAll("(?m),0$", ",other"));
        Path report = folder.resolve("evaluate.html");
        assertThat(Run.kith("evaluate", data, "--target", "label", "--report", report)
                        .lines())
                .hasSize(13);
        Document page = Browser.open(report);
        assertThat(page.select("figure h3").eachText())
                .endsWith("Score against k", "Confusion matrix", "Calibration", "ROC curve", "What the model predicts");
        assertThat(page.select(".legend").text()).contains(hostile);
        assertThat(page.select("aside").text()).contains("beats the baseline");
    }

    @Test
    void theReportOfARegressionShowsResiduals() throws IOException {
        Path report = folder.resolve("report.html");
        String options = "--target progression --columns bmi,s5";
        assertThat(Run.kith(call(options, "train", DIABETES, "-o", folder.resolve("m.kith"), "--report", report))
                        .lines())
                .isNotEmpty();
        assertThat(Jsoup.parse(report).select("figure h3").eachText())
                .containsExactly("Score against k", "Residuals of progression", "What the model predicts");
    }
}
