package dev.kith.cli.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.cli.Browser;
import dev.kith.cli.Run;
import java.nio.file.Path;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CurseCommandTest {
    @Test
    void printsTheEdgesOfTheCubes() {
        assertThat(Run.onTerminal("curse", "--dimensions", "1,2,10,50,100", "--rows", 50)
                        .lines())
                .map(line -> line.strip().replaceAll(" +", " "))
                .containsSequence(
                        "D edge for 1% edge for 10% rows needed",
                        "1 0.0100 0.1000 100",
                        "2 0.1000 0.3162 1,000",
                        "10 0.6310 0.7943 100,000,000,000",
                        "50 0.9120 0.9550 1e+51",
                        "100 0.9550 0.9772 1e+101");
    }

    @Test
    void givesProgramsEveryCellInFull() {
        assertThat(Run.kith("curse", "--dimensions", "10,1000", "--rows", 20).lines())
                .startsWith("table,item,measure,value")
                .contains("cube,10,edge for 1%," + Math.pow(0.01, 0.1), "cube,1000,rows needed,1.0E+1001");
    }

    @Test
    void theReportDrawsEveryExperiment(@TempDir Path folder) throws Exception {
        Run.kith("curse", "--rows", 300, "--report", folder.resolve("curse.html"))
                .lines();
        Document page = Browser.open(folder.resolve("curse.html"));
        assertThat(page.select("h2")).hasSize(4);
        assertThat(page.select("figure"))
                .hasSize(6)
                .allMatch(figure -> !figure.select("svg svg *").isEmpty());
        assertThat(page.select(".legend").text()).contains("theory", "σ²/k", "D = 1000");
    }

    @Test
    void refusesAWrongCall() {
        assertThat(Run.kith("curse", "--dimensions", "2,0").error(2)).contains("at least 1");
        assertThat(Run.kith("curse", "--rows", 100_000_000).error(2)).contains("limit");
        assertThat(Run.kith("curse", "--edge", 2).error(2)).contains("at most 1");
        assertThat(Run.kith("curse", "--format", "npy").error(2)).contains("table, csv or json");
    }
}
