package dev.kith.cli.search;

import static dev.kith.cli.Run.kith;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.cli.Main;
import dev.kith.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SearchCommandTest {
    private static final String HEADER = "query,rank,id,distance";
    private static final String POINTS = "x,y,z\n1,2,3\n4,5,6\n7,8,9\n2,3,1\n5,6,4\n8,9,7\n";

    @TempDir
    Path folder;

    private Path points;
    private Path shop;

    @BeforeEach
    void writeFiles() throws IOException {
        points = file("points.csv", POINTS);
        shop = file("shop.csv", "id,colour,year,x\n007,red,2020.0,0\n7,blue,2021,1\nb,red,2021,3\nc,=green,,7\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3,4,5", "[3, 4, 5]", " 3 4 5 ", "(3.0;4e0;+5)"})
    void findsTheNearestToAPoint(String point) {
        assertThat(kith("search", points, "--point", point, "-k", 2).lines())
                .containsExactly(HEADER, "0,1,1," + Math.sqrt(3), "0,2,4,3.0");
    }

    @Test
    void aTerminalGetsATableAndAFileWhatItsNameSays() throws IOException {
        Path json = folder.resolve("near.json");
        assertThat(Run.onTerminal("search", points, "--point", "3,4,5", "-k", 2).lines())
                .containsExactly("query  rank  id  distance", "    0     1   1   1.73205", "    0     2   4   3");
        assertThat(kith("search", shop, "--columns", "x", "--point", 0, "-k", 1, "--show", "colour,year,id", "-o", json)
                        .lines())
                .isEmpty();
        assertThat(Files.readString(json)).isEqualToIgnoringWhitespace("""
                [{"query":0,"rank":1,"id":"007","distance":0.0,"colour":"red","year":2020.0,"data.id":"007"}]""");
    }

    @Test
    void readsStandardInputAndMatchesQueriesByName() throws IOException {
        Path queries = file("queries.csv", "Z,ID,y,x\n5,first,4,3\n7,second,9,8\n");

        assertThat(Run.withInput(POINTS, "search", "-", "--queries", queries, "-k", 1)
                        .lines())
                .containsExactly(HEADER, "first,1,1," + Math.sqrt(3), "second,1,5,0.0");
    }

    @Test
    void whereTakesAlternativesInOneColumnAndDemandsEveryColumn() {
        assertThat(idsWhere("colour=red")).containsExactly("007", "b");
        assertThat(idsWhere("Colour=blue", "colour==green")).containsExactly("7", "c");
        assertThat(idsWhere("colour=red", "year=2020")).containsExactly("007");
        assertThat(idsWhere("colour!=red", "id!=7")).containsExactly("c");
        assertThat(idsWhere("colour=pink")).isEmpty();
        assertThat(idsWhere("year >= 2021 and colour != 'blue'")).containsExactly("b");
        assertThat(idsWhere("year is null or id in ('7')")).containsExactly("7", "c");
        assertThat(idsWhere("colour='red'", "colour='blue'", "year<2021.5")).containsExactly("007", "7", "b");
        assertThat(kith("search", shop, "--where", "colour = red and year > 1").error(2))
                .contains("in quotes");
    }

    @Test
    void aColumnThatWhereFixesIsNoDefaultFeature() {
        Run fixed = kith("search", shop, "--point", 2, "--where", "year=2021");
        assertThat(fixed.lines()).containsExactly(HEADER, "0,1,7,1.0", "0,2,b,1.0");
        assertThat(fixed.err()).contains("Leaving out year");
        assertThat(kith("search", points, "--point", "1,2,3", "--where", "x=1", "--where", "x=4")
                        .lines())
                .hasSize(3);
    }

    @Test
    void latitudeAndLongitudeAloneAreMeasuredOnTheGlobe() throws IOException {
        Path geo = file("geo.csv", "name,lat,lon,size\nA,60,11,1\nB,60.7,10,1\n");
        Run nearest = kith("search", geo, "--point", "60,10", "--columns", "lat,lon", "--show", "name", "-k", 1);

        assertThat(nearest.lines().getLast()).startsWith("0,1,0,55597.").endsWith(",A");
        assertThat(nearest.err()).contains("haversine");
        assertThat(kith("search", geo, "--point", "60,10", "--ignore", "size", "--metric", "euclidean", "-k", 1)
                        .lines()
                        .getLast())
                .startsWith("0,1,1,0.7");
    }

    @Test
    void gowerTakesTextAndMissingCellsFromADataFileAndFromItsIndex() throws IOException {
        Path data = file("mixed.csv", "id,plan,age,paid\na,basic,20,true\nb,pro,60,False\nc,basic,,true\nd,pro,40,\n");
        Path index = folder.resolve("mixed.kith");
        kith("index", data, "-o", index, "--metric", "gower", "--column-weights", "age=2")
                .lines();
        List<String> expected =
                List.of(HEADER + ",plan", "0,1,d,0.0,pro", "0,2,b,0.25,pro", "0,3,a,0.75,basic", "0,4,c,1.0,basic");

        assertThat(kith(
                                "search",
                                data,
                                "--metric",
                                "gower",
                                "--column-weights",
                                "age=2",
                                "--point",
                                "pro,40,FALSE",
                                "--show",
                                "plan")
                        .lines())
                .isEqualTo(expected);
        assertThat(kith("search", index, "--point", "pro,40,false", "--show", "plan")
                        .lines())
                .isEqualTo(expected);
        Run.withInput("paid,age,plan,id\n,,team,e\n", "add", index, "-").lines();
        assertThat(kith("search", index, "--point", "team,,", "-k", 1).lines()).endsWith("0,1,e,0.0");
        assertThat(kith("search", data).error(1)).contains("line 4, column age", "--metric gower");
        assertThat(kith("search", data, "--columns", "plan").error(1)).contains("--metric gower");
    }

    @Test
    void mahalanobisNamesTheColumnsThatItLeavesOut() throws IOException {
        Run run = kith(
                "search", file("flat.csv", "x,twice,same\n0,0,1\n2,4,1\n4,8,1\n"), "--metric", "mahalanobis", "-k", 1);

        assertThat(Double.parseDouble(run.lines().get(1).split(",", -1)[3])).isCloseTo(1, within(1e-9));
        assertThat(run.err()).contains("twice (follows from other columns), same (constant)");
    }

    @Test
    void theRecallIsMeasuredOnTheQueries() throws IOException {
        String wine = "../examples/wine.csv";
        Path queries = Files.write(
                folder.resolve("some.csv"), Files.readAllLines(Path.of(wine)).subList(0, 151));
        assertThat(kith("search", wine, "--queries", queries, "--recall", 0.9, "--method", "ivf")
                        .err())
                .contains("on 150 queries");
    }

    @Test
    void aRadiusStreamsWhenDenseQueriesFollowSparseOnes() throws Exception {
        Path data = file("spot.csv", "x\n" + "0\n".repeat(1500));
        Path queries = file("late.csv", "x\n" + "9\n".repeat(3000) + "0\n".repeat(1500));
        Path out = folder.resolve("near.csv");
        Run.of(new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx24m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "search",
                        data.toString(),
                        "--queries",
                        queries.toString(),
                        "--radius",
                        "1",
                        "-o",
                        out.toString()))
                .lines();
        try (Stream<String> lines = Files.lines(out)) {
            assertThat(lines.count()).isEqualTo(1 + 1500 * 1500);
        }
    }

    @Test
    void scalesOnlyWhenAskedAndNeverFillsInAMissingValue() throws IOException {
        Path data = file("sizes.csv", "grams,metres\n0,0\n1000,0\n100,1\n");
        Path gap = file("gap.csv", "grams,metres\n1,\n");

        assertThat(kith("search", data, "--point", "250,0", "-k", 1).lines().getLast())
                .startsWith("0,1,2,150.0");
        assertThat(kith("search", data, "--point", "250,0", "-k", 1, "--scale", "minmax")
                        .lines())
                .containsExactly(HEADER, "0,1,0,0.25");
        assertThat(kith("search", data, "--queries", gap, "--scale", "standard").error(1))
                .contains("gap.csv, line 2, column metres", "missing");
    }

    @Test
    void badDataIsNamedWithItsPlace() throws IOException {
        assertThat(kith("search", file("nan.csv", "x,y\n0,0\n1,NaN\n")).error(1))
                .contains("nan.csv, line 3, column y");
        assertThat(kith("search", file("twice.csv", "id,x\na,0\na,1\n")).error(1))
                .contains("line 3", "line 2");
        assertThat(kith("search", folder.resolve("absent.csv")).error(1)).contains("absent.csv");
        assertThat(kith("search", points, "--point", "1,2").error(1)).contains("2 numbers", "3 features");
        assertThat(kith("search", points, "--point", "1,2,x").error(2)).contains("'x'");
        assertThat(kith("search", points, "--show", "name").error(1)).contains("name");
        assertThat(kith("search", "../examples/cities.csv", "--metric", "haversine", "--point", "-91,0")
                        .error(1))
                .contains("--point", "latitude");
    }

    @Test
    void theOutputNeverReplacesAnInput() throws IOException {
        assertThat(kith("search", points, "-o", points).error(2)).contains("also an input");
        assertThat(kith("index", points, "-o", points).error(2)).contains("also an input");
        assertThat(Files.readString(points)).isEqualTo(POINTS);
    }

    /** So many rows that a search within a radius takes several batches, and so few values that most are repeated. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachRowGetsItsNeighboursAmongTheOthers(boolean byRadius) throws IOException {
        int[] xs = new Random(1).ints(2500, 0, 900).toArray();
        Path data =
                file("line.csv", IntStream.of(xs).mapToObj(x -> x + "\n").collect(Collectors.joining("", "x\n", "")));
        List<String> expected = new ArrayList<>(List.of(HEADER));
        for (int row = 0; row < xs.length; row++) {
            int own = row;
            List<Integer> near = IntStream.range(0, xs.length)
                    .filter(other -> other != own && Math.abs(xs[other] - xs[own]) <= (byRadius ? 1 : 20))
                    .boxed()
                    .sorted(Comparator.comparingInt(other -> Math.abs(xs[other] - xs[own])))
                    .limit(byRadius ? xs.length : 2)
                    .toList();
            for (int rank = 0; rank < near.size(); rank++) {
                double distance = Math.abs(xs[near.get(rank)] - xs[own]);
                expected.add(own + "," + (rank + 1) + "," + near.get(rank) + "," + distance);
            }
        }

        assertThat(kith("search", data, byRadius ? "--radius=1" : "-k=2").lines())
                .isEqualTo(expected);
    }

    private List<String> idsWhere(String... conditions) {
        List<Object> call = new ArrayList<>(List.of("search", shop, "--columns", "x", "--point", 0));
        for (String condition : conditions) {
            call.addAll(List.of("--where", condition));
        }
        return kith(call.toArray()).lines().stream()
                .skip(1)
                .map(line -> line.split(",", -1)[2])
                .toList();
    }

    private Path file(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }
}
