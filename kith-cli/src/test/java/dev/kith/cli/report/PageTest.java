package dev.kith.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.cli.Browser;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTest {
    private static final String MARKUP = "<b>\"R&D\"</b>";

    @Test
    void aBrowserShowsEveryPartWithUsersTextAsText(@TempDir Path folder) throws Exception {
        double[] ks = {1, 3, 9, 27, 81};
        double[] edges = {0, 1, 2, 3};
        Random random = new Random(1);
        HeatMap.Side classes = new HeatMap.Side("class", List.of("setosa", MARKUP));
        new Page(MARKUP, "600 rows")
                .callout(Page.Tone.GOOD, "Use k = 9", MARKUP)
                .figures("accuracy", "0.795", MARKUP, "12")
                .section("Scores")
                .paragraph(MARKUP)
                .list(List.of(MARKUP))
                .code("kith search " + MARKUP)
                .table(List.of("name", "time"), List.of(List.of(MARKUP, "1.5 ms"), List.of("scan", "12 ms")), 0)
                .chart(
                        new Plot("Lines", Axis.log("k"), Axis.linear(MARKUP))
                                .band("cv", ks, new double[] {.7, .75, .77, .77, .7}, new double[] {
                                    .76, .8, .82, .82, .8
                                })
                                .line("cv", ks, new double[] {.73, .78, .8, .79, Double.NaN})
                                .dashed(MARKUP, ks, new double[] {1, .87, .83, .83, .8})
                                .markX("best", 9)
                                .markY("baseline", 0.5),
                        MARKUP)
                .chart(
                        new Plot(
                                        "Regions",
                                        Axis.linear("x").range(0, 3),
                                        Axis.linear("y").range(0, 3))
                                .regions(classes.labels(), edges, edges, new int[][] {{0, 0, 1}, {0, 1, 1}, {1, 1, 0}})
                                .points(
                                        "setosa",
                                        random.doubles(99, 0, 4).toArray(),
                                        random.doubles(99, 0, 3).toArray()),
                        "")
                .chart(
                        new Plot("Areas", Axis.linear("x"), Axis.linear("n"))
                                .histogram("", edges, new double[] {2e4, 5e4, 1e4}),
                        "")
                .chart(new Bars("Bars").bar(MARKUP, 3, "3 s", true).bar("long ".repeat(20), -1, "-1 s"), "")
                .chart(new HeatMap("Grid", classes, classes, new double[][] {{50, 2}, {0, 31}}), "")
                .chart(new Plot("Empty", Axis.log("x"), Axis.linear("y")), "")
                .write(folder.resolve("parts.html"));

        Document page = Browser.open(folder.resolve("parts.html"));

        assertThat(page.select("b")).isEmpty();
        assertThat(page.title()).isEqualTo(MARKUP);
        for (String place : List.of("h1", "aside p", "dt", "li", "td.text", ".legend span", "svg text", "figcaption")) {
            assertThat(page.select(place).eachText()).as(place).contains(MARKUP);
        }
        assertThat(page.select("td.number").eachText()).containsExactly("1.5 ms", "12 ms");
        assertThat(page.select("figure").getFirst().select("circle")).hasSize(4);
    }

    @Test
    void ticksAreRoundAndCoverTheData() {
        assertThat(ticks(Axis.linear(""), 0.02, 0.61)).containsExactly("0", "0.1", "0.2", "0.3", "0.4", "0.5", "0.6");
        assertThat(ticks(Axis.log(""), 0, 1, 81)).containsExactly("1", "2", "5", "10", "20", "50");
        assertThat(ticks(Axis.log(""), 1, 1e4)).containsExactly("1", "10", "100", "1,000", "10,000");
        assertThat(ticks(Axis.linear(""), 7, 7)).contains("7");
    }

    private static List<String> ticks(Axis axis, double... values) {
        double[] ticks = AxisScale.fit(axis, DoubleStream.of(values), 0, 100).ticks();
        return DoubleStream.of(ticks).mapToObj(AxisScale::label).toList();
    }
}
