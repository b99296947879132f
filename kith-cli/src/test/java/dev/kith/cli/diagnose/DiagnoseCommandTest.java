package dev.kith.cli.diagnose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.cli.Browser;
import dev.kith.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnoseCommandTest {
    private static final Path WINE = Path.of("../examples/wine.csv");
    private static final String MARKUP = "<b>R&D</b>";

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    private Path csv(String name, String header, int rows, IntFunction<String> row) throws IOException {
        return Files.write(
                folder.resolve(name),
                Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(row))
                        .toList());
    }

    private String normal(int count) {
        return Stream.generate(() -> "" + (float) random.nextGaussian())
                .limit(count)
                .collect(Collectors.joining(","));
    }

    private static String names(int count) {
        return IntStream.range(0, count).mapToObj(i -> "n" + i).collect(Collectors.joining(","));
    }

    private static List<String> commands(Run run) {
        return run.lines().stream()
                .filter(line -> line.startsWith("   Try: "))
                .map(line -> line.substring(8))
                .toList();
    }

    /** Lets a real shell split a command into words, and runs those. */
    private static Run follow(String command) throws Exception {
        Run words = Run.of(new ProcessBuilder("bash", "-c", "kith() { printf '%s\\0' \"$@\"; }; " + command));
        return Run.onTerminal((Object[]) words.out().split("\0"));
    }

    private static List<String> followAll(Run run) throws Exception {
        List<String> followed = new ArrayList<>();
        for (String command : commands(run)) {
            Run next = follow(command);
            assertThat(next.status()).as(command + "\n" + next.err()).isZero();
            followed.add(command.split(" ", -1)[1]);
        }
        return followed;
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0.001 5.083 4571.2016 0.6354",
        "2, 0.093 4.166 43.6939 0.4804",
        "5, 0.764 6.758 7.8499 0.2512",
        "20, 3.627 9.411 1.5950 0.1399"
    })
    void printsTheContrastThatNumpyGives(int dimensions, String expected) {
        String file = "src/test/resources/dev/kith/cli/diagnose/gaussian-" + dimensions;
        assertThat(Run.onTerminal("diagnose", file + ".npy", "--queries", file + "-query.npy")
                        .lines())
                .map(line -> line.replaceAll(" +", " "))
                .anyMatch(line -> line.startsWith("queries " + expected + " "));
    }

    @Test
    void namesProlineAndSuggestsTheCure() throws Exception {
        Run run = Run.onTerminal("diagnose", WINE);
        assertThat(run.out()).contains("1. The column 'proline' dominates the distance");
        assertThat(commands(run)).containsExactly("kith diagnose " + WINE + " --scale standard");
        assertThat(follow(commands(run).getFirst()).out()).contains("1. The nearest neighbours are meaningful.");
        assertThat(Run.kith("diagnose", WINE).lines()).contains("summary,verdict,value,lopsided");
    }

    @Test
    void theRecommendedCommandGivesTheScoreThatWasPromisedAndTheModelKeepsTheTreatment() throws Exception {
        List<String> wine = Files.readAllLines(WINE);
        Path data = csv(
                "noisy wine.csv",
                wine.getFirst() + "," + names(100),
                178,
                row -> wine.get(row + 1) + "," + normal(100));
        Run run = Run.onTerminal("diagnose", data, "--target", "cultivar", "--seed", 3);
        String command = commands(run).stream()
                .filter(line -> line.contains("--treat"))
                .findFirst()
                .orElseThrow();
        String promised = run.out().replaceAll("\\s+", " ").replaceAll(".*rises from \\S+ to ([\\d.]+),.*", "$1");

        double score = Double.parseDouble(
                follow(command + " --format csv").lines().get(1).split(",", -1)[2]);
        assertThat(score).isGreaterThan(0.92).isCloseTo(Double.parseDouble(promised), within(5e-4));

        Path model = folder.resolve("wine.kith");
        assertThat(follow(command.replace("evaluate", "train") + ",nca:2 -o " + model)
                        .out())
                .contains("leaves 2 columns");
        List<String> predictions = Run.kith("predict", model, data).lines();
        assertThat(IntStream.rangeClosed(1, 178)
                        .filter(row ->
                                wine.get(row).endsWith(predictions.get(row).split(",", -1)[1])))
                .hasSizeGreaterThan(170);
    }

    @Test
    void everySuggestionRunsAsPrintedWhateverTheNames() throws Exception {
        String header =
                "-it's $HOME;\"a,b\";`date` *;\"two\nlines\";" + names(100).replace(',', ';');
        Path data = csv(
                "my $data.csv",
                header,
                600,
                row -> "0;0;0;0;"
                        + (row % 50 == 0 ? "0;".repeat(99) + "0" : normal(100).replace(',', ';')));
        Path queries = csv("far's.csv", header, 2, _ -> "0;0;0;0;" + "9;".repeat(99) + "9");
        Run run = Run.onTerminal(
                "diagnose", data, "--queries", queries, "--separator", ";", "--header", "--ignore", "n0");
        assertThat(followAll(run)).containsExactly("curse", "search", "search", "search", "diagnose", "diagnose");
        assertThat(follow(commands(run).getLast()).out()).contains("600 rows in 99 columns");
    }

    @Test
    void aTargetBringsCategoriesAndMissingValues() throws Exception {
        Path data = csv("people.csv", "id,income,age,town,flat,owns home", 300, row -> {
            int person = row % 280;
            String age = person % 9 == 0 ? "" : "" + (20 + person % 50);
            return "p" + row + "," + person * 997 % 90_000 + "," + age + "," + "abc".charAt(person % 3) + ",x,"
                    + (person % 50 > 25 ^ row == 290);
        });
        Path fresh = csv("new.csv", "id,town,age,income,flat", 1, _ -> "q,a,500,100,x");
        Run run = Run.onTerminal("diagnose", data, "--target", "owns home", "--queries", fresh);
        assertThat(run.out().replaceAll("\\s+", " "))
                .contains("'income' dominates", "See row p290.", "range of 'age'", "See query q.", "town=b");
        assertThat(followAll(run)).contains("diagnose", "evaluate", "predict");
    }

    @Test
    void theReportKeepsNamesAndIdsAsText() throws Exception {
        Path data = csv(
                "page.csv",
                "id," + MARKUP + "," + names(3) + ",label",
                200,
                row -> MARKUP + row + "," + 1000 * random.nextDouble() + "," + normal(2) + ","
                        + (row % 2 + random.nextDouble()) + ",c" + row % 2);
        Run.kith("diagnose", data, "--target", "label", "--report", folder.resolve("diagnose.html"))
                .lines();

        Document page = Browser.open(folder.resolve("diagnose.html"));

        assertThat(page.select("b")).isEmpty();
        assertThat(page.select("aside.bad strong").text()).contains("'" + MARKUP + "' dominates");
        assertThat(page.select("svg text").eachText()).contains(MARKUP, "no treatment", "nca");
        assertThat(page.select("td").eachText()).contains(MARKUP).anyMatch(text -> text.matches(MARKUP + "\\d+"));
        assertThat(page.select("figure")).hasSize(5);
    }

    @Test
    void badInputNamesItsFileAndPlace() throws Exception {
        Path good = csv("good.csv", "x,y", 30, _ -> normal(2));
        Path holed = csv("holed.csv", "x,y", 30, row -> row == 3 ? "1," : normal(2));
        assertThat(Run.kith("diagnose", holed, "--queries", good).error(1)).contains("holed.csv", "line 5", "missing");
        assertThat(Run.kith("diagnose", good, "--queries", holed).error(1)).contains("holed.csv", "line 5", "missing");
        assertThat(Run.kith("diagnose", csv("same.csv", "x,y", 9, _ -> "1,2")).error(1))
                .contains("same.csv", "3 rows that differ");
        assertThat(Run.kith("diagnose", good, "--metric", "dot").error(2)).contains("cosine");
        assertThat(Run.kith("diagnose", good, "-k", 0).error(2)).contains("at least 1");
        assertThat(Run.kith("diagnose", good, "--group", "x").error(2)).contains("--target");
        assertThat(Run.kith("diagnose", good, "--report", good).error(2)).contains("also an input");
        assertThat(Run.kith("evaluate", WINE, "--target", "cultivar", "--treat", "lda")
                        .error(2))
                .contains("no treatment 'lda'");
    }
}
