package dev.kith.cli.search;

import static dev.kith.cli.Run.kith;
import static org.assertj.core.api.Assertions.assertThat;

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
