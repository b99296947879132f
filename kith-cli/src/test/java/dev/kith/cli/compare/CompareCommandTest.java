package dev.kith.cli.compare;

import static dev.kith.cli.learn.TableFiles.WINE;
import static dev.kith.cli.learn.TableFiles.call;
import static dev.kith.cli.learn.TableFiles.column;
import static dev.kith.cli.learn.TableFiles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kith.cli.Browser;
import dev.kith.cli.Run;
import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
    @TempDir
    Path folder;

    @Test
    void everyMethodIsMeasuredAndThePageShowsIt() throws Exception {
        Path data = Files.copy(WINE, folder.resolve("R&D's wine.csv"));
        Path page = folder.resolve("compare.html");
        Run run = Run.kith("compare", data, "--target", "cultivar", "--report", page);

        List<String> lines = run.lines();
        assertThat(lines.getFirst())
                .isEqualTo("method,effort,recall,median_us,p99_us,queries_per_second,build_seconds,bytes,accuracy");
        assertThat(column(lines, "method")).containsExactly("scan", "kd-tree", "ball-tree", "ivf", "hnsw", "pq", "lsh");
        assertThat(column(lines, "recall")).allMatch(recall -> Double.parseDouble(recall) >= 0.95);
        assertThat(column(lines, "bytes")).allMatch(bytes -> Long.parseLong(bytes) > 143 * 13 * Double.BYTES);
        assertThat(column(lines, "accuracy").subList(0, 3))
                .containsOnly(column(lines, "accuracy").getFirst());
        assertThat(run.err())
                .contains("The 10 nearest of 143 rows in 13 dimensions", "35 queries held out", "--method");

        Document document = Browser.open(page);
        assertThat(document.title()).endsWith("R&D's wine.csv");
        assertThat(document.select("tbody tr")).hasSize(7);
        assertThat(run.err()).contains(document.select("aside strong").text());
        assertThat(document.select("figure")).hasSize(5);
    }

    @Test
    void predictionsAreScoredOnTheGivenQueries() throws IOException {
        Path data = write(folder, "data.csv", "x,y,kind", "0,10,a", "10,20,b", "20,40,b");
        Path queries = write(folder, "queries.csv", "kind,y,x", "a,12,1", "a,20,11", "b,34,19");

        List<String> classes = Run.kith(
                        call("--target kind --ignore y -k 1 --method scan", "compare", data, "--queries", queries))
                .lines();
        assertThat(only(classes, "accuracy")).isCloseTo(2.0 / 3, within(1e-12));
        List<String> values = Run.kith(
                        call("--target y --ignore kind -k 1 --method scan", "compare", data, "--queries", queries))
                .lines();
        assertThat(only(values, "r2")).isCloseTo(1 - 40.0 / 248, within(1e-12));
    }

    @Test
    void anAnnBenchmarksFileGivesItsQueriesItsTruthAndItsMetric() {
        Path file = folder.resolve("angular.hdf5");
        try (WritableHdfFile hdf = HdfFile.write(file)) {
            hdf.putDataset("train", new float[][] {{1, 1}, {90, 1}, {0, 1}, {-1, 0}});
            hdf.putDataset("test", new float[][] {{1, 0}});
            hdf.putDataset("neighbors", new int[][] {{1, 0, 2}});
        }
        Run listed = Run.kith(call("-k 2 --method scan", "compare", file));
        assertThat(only(listed.lines(), "recall")).isOne();
        assertThat(listed.err()).contains("by cosine distance", "from the same file", "--metric cosine --method scan");

        Run deeper = Run.kith(call("-k 4 --method scan", "compare", file));
        assertThat(deeper.err()).contains("does not list the 4 nearest", "--metric cosine");
        Run other = Run.kith(call("-k 2 --method scan --metric manhattan", "compare", file));
        assertThat(only(other.lines(), "recall")).isOne();
        assertThat(other.err()).contains("does not list the 2 nearest rows by manhattan");
    }

    @Test
    void namedMethodsRunBesideExactSearch() {
        List<String> lines = Run.onTerminal(call("--method hnsw:degree=8 --recall 90%", "compare", WINE))
                .lines();
        assertThat(lines).hasSize(3);
        assertThat(lines.getLast()).startsWith("hnsw:degree=8").contains("kB");
    }

    @Test
    void mistakesAreNamed() throws IOException {
        Path bad = write(folder, "bad.csv", "x,y", "1,2", "3,4", "5,inf");
        assertThat(Run.kith("compare", bad).error(1)).contains("bad.csv", "line 4");
        assertThat(Run.kith("compare", write(folder, "one.csv", "x,y", "1,2")).error(1))
                .contains("too few rows");
        assertThat(Run.kith(call("--method lsh --metric dot", "compare", WINE)).error(2))
                .contains("lsh does not support the distance dot", "ivf");
        assertThat(Run.kith("compare", bad, "--report", bad).error(2)).contains("also an input");
        assertThat(Run.kith(call("--target cultivar --group ash", "compare", WINE))
                        .error(2))
                .contains("--ignore");
    }

    private static double only(List<String> lines, String name) {
        assertThat(lines).hasSize(2);
        return Double.parseDouble(column(lines, name).getFirst());
    }
}
